import { peer, startGitHub } from "@nightloom/testkit";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { openForge } from "../src/index.ts";
import { keepsTheContract, openPullRequest, READY } from "./contract.ts";
import { readDescription } from "./github-description.ts";
import { keepsTheHostedContract } from "./hosted-contract.ts";

const needs = [peer("emulate"), peer("github-openapi")];
const COMMIT = "a".repeat(40);

describe.skipIf(needs.some(({ absent }) => absent))(
  `GitHub ${needs.map(({ note }) => note).join(" ")}`,
  () => {
    let server: Awaited<ReturnType<typeof startGitHub>>;
    let description: ReturnType<typeof readDescription>;
    beforeAll(async () => {
      server = await startGitHub();
      description = readDescription(needs[1].path);
    });
    afterEach(() => expect(description.problems(server.requests.splice(0))).toEqual([]));
    afterAll(() => server.close());

    async function setUp(more = {}) {
      const site = await server.createRepository();
      return { site, forge: await openForge({ ...site.options, ...more }) };
    }
    const writes = () =>
      server.requests
        .filter(({ method }) => method !== "GET")
        .map(({ path }) => path.replace(/.*shop-\d+/, ""));
    const refusal = (status, message, headers = {}) => Response.json({ message }, { status, headers });

    /** Answers the paths that end so. A function gets GitHub's own example of the reply, and the request. */
    function script(replies) {
      server.intercept((request) => {
        const reply = Object.entries(replies).find(([ending]) => request.path.endsWith(ending))?.[1];
        if (reply instanceof Response) return reply.clone();
        const data =
          typeof reply === "function"
            ? reply(request.method === "GET" && description.example(request), request)
            : reply;
        return data === undefined ? undefined : Response.json(data);
      });
    }

    keepsTheContract(() => server.createRepository());
    keepsTheHostedContract(() => server, 100);

    it("has a description that catches a wrong request", () => {
      const request = {
        method: "POST",
        path: "/api/v3/repos/a/b/pulls",
        query: new URLSearchParams("x=1"),
        json: { title: 1, hed: "" },
      };
      expect(description.problems([request])).toHaveLength(3);
    });

    it("costs no quota while nothing changes", async () => {
      const { site, forge } = await setUp({ now: () => Date.now() + 10_000 });
      const { head, pull } = await openPullRequest(site, forge);
      await site.createIssue({ title: "A report", labels: [READY], by: "stranger" });
      const poll = async () => [
        (await forge.listQueued(READY)).issues,
        await forge.listComments(1),
        await forge.listOpenPullRequests(),
        await forge.checks(head),
        await forge.listFeedback(pull),
      ];
      const first = await poll();
      server.requests.length = 0;
      expect(await poll()).toEqual(first);
      expect(new Set(server.requests.map(({ status }) => status))).toEqual(new Set([304]));
    });

    it.each([
      [
        "the hourly limit",
        600,
        403,
        "API rate limit exceeded",
        {
          "x-ratelimit-remaining": "0",
          "x-ratelimit-reset": "1600",
          date: new Date(1_000_000).toUTCString(),
        },
      ],
      ["a secondary limit", 30, 403, "You have exceeded a secondary rate limit", { "retry-after": "30" }],
      ["a secondary limit that states no wait", 60, 403, "You have exceeded a secondary rate limit", {}],
    ])("sends nothing until %s ends", async (_, seconds, status, message, headers) => {
      let time = 1e12;
      const { forge } = await setUp({ now: () => time });
      server.intercept(() => refusal(status, message, headers));
      const limited = { kind: "unavailable", retryAt: time + seconds * 1000 };
      await expect(forge.listQueued(READY)).rejects.toMatchObject(limited);
      server.intercept();
      time = limited.retryAt - 1;
      await expect(forge.upsertComment(1, "status", "Hello")).rejects.toMatchObject(limited);
      expect(server.requests).toHaveLength(1);
      time += 1;
      expect((await forge.listQueued(READY)).issues).toEqual([]);
    });

    it("waits longer each time that a limit on writes comes back, though reads work", async () => {
      let time = 1e12;
      const { site, forge } = await setUp({ now: () => time });
      await site.createIssue({ title: "Talk" });
      const errors = [{ message: "was submitted too quickly" }];
      const limit = ({ method }) =>
        method === "POST"
          ? Response.json({ message: "Validation Failed", errors }, { status: 422 })
          : undefined;
      async function minutesToWait(key) {
        const { retryAt } = await forge.upsertComment(1, key, "Hello").catch((error) => error);
        const wait = retryAt - time;
        time = retryAt;
        return wait / 60_000;
      }
      server.intercept(limit);
      expect([await minutesToWait("a"), await minutesToWait("a"), await minutesToWait("a")]).toEqual([
        1, 2, 4,
      ]);
      server.intercept();
      await forge.upsertComment(1, "a", "Hello");
      server.intercept(limit);
      expect(await minutesToWait("b")).toBe(1);
    });

    it("waits out GraphQL's limit, which comes with the status 200", async () => {
      const { site, forge } = await setUp({ now: () => 1e12 });
      await site.createIssue({ title: "A report", labels: [READY], by: "stranger" });
      script({ "/graphql": { errors: [{ type: "RATE_LIMITED", message: "API rate limit exceeded" }] } });
      await expect(forge.listQueued(READY)).rejects.toMatchObject({
        kind: "unavailable",
        retryAt: 1e12 + 60_000,
      });
    });

    it("works as an App, and trusts its own labels and comments", async () => {
      const app = { ...server.app, privateKey: server.app.privateKey.replaceAll("\n", "\\n") };
      const { site, forge } = await setUp({ token: undefined, app });
      const number = await site.createIssue({ title: "For the App" });
      await forge.setLabels(number, { add: [READY], byUser: true });
      await forge.upsertComment(number, "status", "One");
      await forge.upsertComment(number, "status", "Two");
      expect(await forge.listComments(number)).toMatchObject([
        { author: "nightloom[bot]", body: "Two", ours: true },
      ]);
      expect((await forge.listQueued(READY)).issues).toMatchObject([{ trust: { kind: "trusted" } }]);
      expect(atob((await forge.remote()).header.split(" ")[2])).toMatch(/^x-access-token:ghs_/);
      expect(await forge.diagnose(READY)).toMatchObject([
        { status: "ok" },
        { status: "ok" },
        { status: "ok" },
        { status: "ok" },
      ]);

      await expect(openForge({ ...site.options, app: { ...app, privateKey: "nonsense" } })).rejects.toThrow(
        /\.pem file/,
      );
      const elsewhere = await openForge({ ...site.options, app: { ...app, installationId: 9 } });
      await expect(elsewhere.remote()).rejects.toThrow(/install it there/);
    });

    it("does not take a proxy's page for the App's token", async () => {
      const { forge } = await setUp({ token: undefined, app: server.app });
      server.intercept(({ path }) =>
        path.endsWith("/access_tokens") ? new Response("<html>Sign in</html>") : undefined,
      );
      const outage = { name: "ForgeError", kind: "unavailable" };
      await expect.soft(forge.remote()).rejects.toMatchObject(outage);
      await expect.soft(forge.listQueued(READY)).rejects.toMatchObject(outage);
      server.intercept();
      expect(atob((await forge.remote()).header.split(" ")[2])).toMatch(/^x-access-token:ghs_/);
    });

    it("names the right that a fine-grained token lacks", async () => {
      const { forge } = await setUp();
      script({ "/pulls": refusal(403, "Resource not accessible by personal access token") });
      expect(await forge.diagnose(READY)).toMatchObject([
        { status: "fail", remedy: "give it write access to pull requests" },
      ]);
      script({
        "/statuses": refusal(403, "Resource not accessible", {
          "x-accepted-github-permissions": "statuses=read",
        }),
      });
      expect((await forge.diagnose(READY))[1].remedy).toBe("the token needs the permission statuses=read");
    });

    it("counts dependencies and sub-issues, and links a child to its parent", async () => {
      const { site, forge } = await setUp();
      await site.createIssue({ title: "Large", labels: [READY] });
      const here = "https://api.example/repos/acme/shop";
      const links = {
        repository_url: here,
        parent_issue_url: `${here}/issues/9`,
        issue_dependencies_summary: { blocked_by: 1 },
        sub_issues_summary: { total: 2, completed: 1 },
      };
      const listed = { ...(await site.issue(1)), ...links };
      script({
        "/issues": [listed],
        "/blocked_by": (example) => example,
        "/sub_issues": ([one]) => [
          { ...one, number: 4, repository_url: here },
          { ...one, number: 5, state: "closed" },
        ],
      });
      const [issue] = (await forge.listQueued(READY)).issues;
      expect(issue.blockedBy).toEqual([{ number: 1347, repository: "octocat/Hello-World" }, { number: 4 }]);
      expect(issue.parent).toBe(9);

      script({ "/blocked_by": [], "/sub_issues": [] });
      await forge.createIssue({ key: "part", title: "Part", body: "", parent: 1, blockedBy: [1] });
      expect(writes()).toEqual(["/issues", "/issues/1/sub_issues", "/issues/2/dependencies/blocked_by"]);
    });

    it("holds an issue that a stranger retitled", async () => {
      const { site, forge } = await setUp();
      await site.createIssue({ title: "A report", labels: [READY], by: "stranger" });
      const events = await site.api("maintainer", "GET", "/issues/1/events");
      script({
        "/events": [...events, { ...events.at(-1), event: "renamed", actor: { login: "stranger" } }],
      });
      expect((await forge.listQueued(READY)).issues).toMatchObject([
        { trust: { kind: "edited-by-stranger" } },
      ]);
    });

    it("gives a failed Actions job's log up to its error, and runs it again once", async () => {
      const { forge } = await setUp();
      const run = { id: 30, check_suite_id: 5, status: "completed", conclusion: "failure", run_attempt: 1 };
      const failed = {
        id: 4,
        name: "unit",
        status: "completed",
        conclusion: "failure",
        completed_at: new Date().toISOString(),
        app: { slug: "github-actions" },
      };
      const log = ["\u001b[31mexpected 3\u001b[0m", "##[error]Exit code 1.", "Post job cleanup."].map(
        (line) => `2026-01-01T00:00:00.0000000Z ${line}\n`,
      );
      const actions = {
        "/actions/runs": ({ workflow_runs: [one] }) => ({ workflow_runs: [{ ...one, ...run }] }),
        "/check-runs": ({ check_runs: [neutral] }) => ({ check_runs: [neutral, { ...neutral, ...failed }] }),
        "/jobs/4/logs": new Response(log.join("")),
        "/jobs/4": (job) => ({ ...job, run_id: 30, run_attempt: 1 }),
        "/runs/30": (one) => ({ ...one, ...run }),
        "/rerun-failed-jobs": {},
      };
      script(actions);
      const checks = await forge.checks(COMMIT);
      expect(checks).toMatchObject({
        kind: "failed",
        jobs: [{ name: "unit", log: "expected 3\n##[error]Exit code 1." }],
      });

      script({
        ...actions,
        "/check-runs": refusal(403, "Resource not accessible"),
        "/30/jobs": ({ jobs: [job] }) => ({ jobs: [{ ...job, ...failed }] }),
      });
      expect(await forge.checks(COMMIT)).toMatchObject({ kind: "failed", jobs: [{ id: checks.jobs[0].id }] });

      expect(await forge.rerun(checks.jobs[0])).toBe(true);
      Object.assign(run, { status: "queued", run_attempt: 2 });
      expect(await forge.rerun(checks.jobs[0])).toBe(true);
      expect(writes()).toEqual(["/actions/runs/30/rerun-failed-jobs"]);
      expect(await forge.checks(COMMIT)).toEqual({ kind: "pending", failed: ["unit"] });
    });

    it.each([
      ["a failure that a later run made good", "passed", ["pull_request failure", "pull_request success"]],
      ["a run that was cancelled for its twin", "passed", ["push success", "pull_request cancelled"]],
      ["a failure for another event", "failed", ["push failure", "pull_request success"]],
      ["a failure before a run that was skipped", "failed", ["pull_request failure", "pull_request skipped"]],
      ["a lone run that was cancelled", "failed", ["push cancelled"]],
      ["a workflow file that is broken, and so has no job", "failed", ["push failure jobless"]],
    ])("counts %s as %s", async (_, kind, history) => {
      const forge = await openForge({
        kind: "github",
        url: `${server.url}/maintainer/scripted`,
        token: server.tokens.bot,
      });
      const runs = history.map((text, id) => {
        const [event, conclusion, jobless] = text.split(" ");
        return { id, check_suite_id: id, event, status: "completed", conclusion, jobless };
      });
      script({
        "/actions/runs": ({ workflow_runs: [one] }) => ({
          workflow_runs: runs.map((run) => ({ ...one, ...run })),
        }),
        "/check-runs": ({ check_runs: [one] }) => ({
          check_runs: runs
            .filter(({ jobless }) => !jobless)
            .map(({ id, conclusion }) => ({ ...one, id, conclusion, check_suite: { id } })),
        }),
      });
      expect((await forge.checks(COMMIT)).kind).toBe(kind);
    });

    it("puts the findings in the review's body when GitHub will not place them", async () => {
      const { site, forge } = await setUp();
      const { pull, head: commit } = await openPullRequest(site, forge);
      server.intercept(({ json }) =>
        json?.comments?.length || json?.line ? refusal(422, "Line could not be resolved") : undefined,
      );
      for (const body of ["First", "Second"]) {
        const comments = [{ key: body, path: "src/cart.txt", line: 1, body: `${body} finding` }];
        await forge.upsertReview(pull, { commit, body, comments });
        expect(await site.api("maintainer", "GET", `/pulls/${pull.number}/reviews`)).toMatchObject([
          { body: expect.stringContaining(`src/cart.txt:1\`**\n\n${body} finding`) },
        ]);
      }
    });

    it("goes through a merge queue once, with the exact commit", async () => {
      const { site, forge } = await setUp();
      const { pull, head } = await openPullRequest(site, forge);
      const enqueued = [];
      script({
        "/graphql": (_, { json: { query, variables } }) => {
          if (query.includes("enqueuePullRequest")) enqueued.push(variables);
          return {
            data: {
              repository: {
                pullRequest: { id: "PR_1", isMergeQueueEnabled: true, isInMergeQueue: enqueued.length > 0 },
              },
            },
          };
        },
      });
      expect([await forge.merge(pull, { commit: head }), await forge.merge(pull, { commit: head })]).toEqual([
        { kind: "queued" },
        { kind: "queued" },
      ]);
      expect(enqueued).toEqual([{ id: "PR_1", head }]);
      expect((await forge.getPullRequest(pull.number)).state).toBe("open");
    });

    it("merges nothing that the rules block, though the owner's token would be let through", async () => {
      const { site, forge } = await setUp({ token: server.tokens.maintainer });
      const { pull, head: commit } = await openPullRequest(site, forge);
      const wire = { ...(await site.api("maintainer", "GET", `/pulls/${pull.number}`)) };
      const rules = [
        { type: "required_signatures" },
        { type: "pull_request", parameters: { required_approving_review_count: 2 } },
      ];
      const blind = { "/check-runs": refusal(403, "Resource not accessible") };
      const stamps = new Set();
      for (const [state, more] of [["blocked"], ["behind"], ["unknown"], ["unstable", blind]]) {
        script({
          [`/pulls/${pull.number}`]: { ...wire, mergeable_state: state },
          "/rules/branches/main": rules,
          ...more,
        });
        expect(await forge.merge(pull, { commit })).toMatchObject({ kind: "refused", reason: "not-allowed" });
        for (const _ of [1, 2]) stamps.add((await forge.readMergeState(pull)).stamp);
      }
      expect(stamps.size).toBe(4);
      expect(writes().filter((path) => path.endsWith("/merge"))).toEqual([]);
      expect(await forge.readBranchRules("main", pull.branch)).toEqual({
        signedCommits: true,
        linearHistory: false,
      });
      const clean = { [`/pulls/${pull.number}`]: { ...wire, mergeable_state: "clean" } };
      for (const protection of [{ restrictions: { users: [] } }, { lock_branch: { enabled: true } }]) {
        script({ ...clean, "/branches/main": { protected: true }, "/protection": protection });
        expect(await forge.merge(pull, { commit })).toMatchObject({ kind: "refused", reason: "not-allowed" });
      }
      script(clean);
      expect(await forge.merge(pull, { commit })).toEqual({ kind: "merged" });
    });

    it("knows of a link in the sidebar and of a resolved thread, and asks for each once", async () => {
      const { site, forge } = await setUp();
      const { pull } = await openPullRequest(site, forge);
      const comments = ["Rename it", "Add a test"].map((body) => ({ path: "src/cart.txt", line: 1, body }));
      await site.review(pull.number, { body: "", comments });
      const [resolved] = await site.inlineComments(pull.number);
      const threads = [{ isResolved: true, comments: { nodes: [{ fullDatabaseId: String(resolved.id) }] } }];
      const here = site.options.url
        .split("/")
        .slice(-2)
        .join("/")
        .replace(/\.git$/, "");
      const issues = [here, "other/place"].map((nameWithOwner, at) => ({
        number: 7 + at,
        repository: { nameWithOwner },
      }));
      const repository = {
        pullRequest: { reviewThreads: { nodes: threads } },
        pullRequests: { nodes: [{ number: 1347, closingIssuesReferences: { nodes: issues } }] },
      };
      script({ "/graphql": { data: { repository } }, "/pulls": (example) => example });
      for (const _ of [1, 2]) {
        expect([...(await forge.listClosingPulls())]).toMatchObject([[7, [{ author: "octocat" }]]]);
        expect(await forge.listFeedback(pull)).toMatchObject([{ body: "Add a test" }]);
      }
      expect(writes().filter((path) => path.endsWith("/graphql"))).toHaveLength(2);
    });

    it("fetches an upload from its own host, and nothing else", async () => {
      const { forge } = await setUp();
      const path = "/user-attachments/assets/0bec7adc-52c5-432f-bca7-c9a3186649b4";
      const read = (url, most = 10) => forge.readAttachment(1, url, most);
      script({ [path]: new Response("image") });
      expect(String((await read(server.url + path)).bytes)).toBe("image");
      expect(await read(server.url + path, 2)).toEqual({ kind: "too-large" });
      const otherName = server.url.replace("127.0.0.1", "localhost");
      script({ [path]: new Response(null, { status: 302, headers: { location: `${otherName}/there` } }) });
      for (const url of [server.url + path, otherName + path, `${server.url}/api/v3/user`])
        expect(await read(url)).toEqual({ kind: "elsewhere" });
      expect(server.requests.splice(0).map((request) => request.path)).toEqual([path, path, path]);
    });

    it("makes do where a plan has no drafts, a diff is too large or merge commits are off", async () => {
      const { site, forge } = await setUp();
      await site.api("maintainer", "PATCH", "", { allow_merge_commit: false });
      const commit = await site.push("nightloom/1-a", { "a.txt": "a\n" });
      server.intercept(({ json, headers }) => {
        if (json?.draft) return refusal(422, "Draft pull requests are not supported in this repository.");
        return headers.accept.includes("diff")
          ? refusal(406, "Sorry, the diff exceeded the maximum number of files")
          : undefined;
      });
      const wanted = { branch: "nightloom/1-a", base: "main", title: "A", body: "" };
      const pull = await forge.upsertPullRequest({ ...wanted, draft: true });
      expect(pull).toMatchObject({ title: "A", draft: true });
      expect(await forge.readDiff(pull)).toBe(
        "diff --git a/a.txt b/a.txt\n--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1 @@\n+a\n",
      );
      expect(await forge.merge(await forge.upsertPullRequest(wanted), { commit })).toEqual({
        kind: "merged",
      });
    });

    it("takes no fork's branch for one of ours", async () => {
      const { forge } = await setUp();
      const from = (pull, number, id) => ({
        ...pull,
        number,
        head: { ...pull.head, ref: "nightloom/3-x", repo: { id } },
      });
      script({
        "/pulls": ([pull]) => [from(pull, 8, pull.base.repo.id + 1), from(pull, 7, pull.base.repo.id)],
      });
      expect(await forge.listOpenPullRequests()).toMatchObject([{ number: 7, issue: 3, base: "master" }]);
      expect((await forge.findPullRequest("nightloom/3-x")).number).toBe(7);
    });
  },
);
