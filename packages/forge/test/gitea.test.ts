import { peer, startGitea, type TestForge } from "@nightloom/testkit";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { openForge } from "../src/index.ts";
import { keepsTheContract, openPullRequest, READY } from "./contract.ts";
import { keepsTheHostedContract } from "./hosted-contract.ts";

const gitea = peer("gitea");
const PATIENTLY = { timeout: 90_000, interval: 300 };
const WORKFLOW = "name: ci\non: push\njobs:\n  unit:\n    runs-on: here\n    steps: [{ run: npm test }]\n";

describe.skipIf(gitea.absent)(`Gitea ${gitea.note}`, () => {
  let server: TestForge;
  beforeAll(async () => {
    server = await startGitea({ pageSize: 5 });
  });
  afterAll(() => server.close());

  keepsTheContract(() => server.createRepository());
  keepsTheHostedContract(() => server, 5);

  it("sees a dependency come and go, with one request a poll while there is none", async () => {
    const site = await server.createRepository();
    const forge = await openForge({ ...site.options, now: () => Date.now() + 10_000 });
    const blockers = async () => (await forge.listQueued(READY)).issues[0].blockedBy;
    await site.createIssue({ title: "Second", labels: [READY] });
    const first = await site.createIssue({ title: "First" });
    expect(await blockers()).toEqual([]);
    server.requests.length = 0;
    await blockers();
    expect(server.requests).toHaveLength(1);

    // The clock above is ahead, so the change must fall in a later second to be seen.
    const updatedAt = Date.parse((await site.issue(1)).updated_at);
    await vi.waitUntil(() => Date.now() > updatedAt + 1000, PATIENTLY);
    const { name: repo } = await site.api("maintainer", "GET", "");
    await site.api("maintainer", "POST", "/issues/1/dependencies", {
      owner: "maintainer",
      repo,
      index: first,
    });
    expect(await blockers()).toEqual([{ number: first }]);
    await forge.closeIssue(first);
    expect(await blockers()).toEqual([]);
  });

  it("takes a list of edits that was cut short for an outage", async () => {
    const site = await server.createRepository();
    const forge = await openForge(site.options);
    await site.createIssue({ title: "A report", labels: [READY], by: "stranger" });
    server.intercept(({ path }) =>
      path.endsWith("/content-history/list") ? new Response('{"results":[{"na') : undefined,
    );
    await expect(forge.listQueued(READY)).rejects.toMatchObject({ name: "ForgeError", kind: "unavailable" });
  });

  it("holds a stranger's changed issue in a private repository, where Gitea keeps its edits to itself", async () => {
    const site = await server.createRepository();
    await site.api("maintainer", "PATCH", "", { private: true });
    await site.api("maintainer", "PUT", "/collaborators/stranger", { permission: "read" });
    const forge = await openForge(site.options);
    const trust = async () => (await forge.listQueued(READY)).issues[0].trust.kind;
    const number = await site.createIssue({ title: "A report", body: "Harmless", by: "stranger" });
    // The label and the update that it causes can fall in different seconds, which holds the issue.
    await expect
      .poll(() => forge.setLabels(number, { add: [READY], byUser: true }).then(trust), PATIENTLY)
      .toBe("trusted");
    await forge.upsertComment(number, "status", "Waiting");
    expect(await trust()).toBe("trusted");
    await site.editIssue(number, { body: "Something else" }, "stranger");
    expect(await trust()).toBe("edited-by-stranger");
  });

  it("does not guess who may write where a team may only read", async () => {
    const call = (...args) => server.api("maintainer", ...args);
    await call("POST", "/orgs", { username: "acme" });
    await call("POST", "/orgs/acme/repos", { name: "shop" });
    const addTeam = async (name, permission, member) => {
      const units_map = Object.fromEntries(
        ["repo.code", "repo.issues", "repo.pulls"].map((unit) => [unit, permission]),
      );
      const { id } = await call("POST", "/orgs/acme/teams", {
        name,
        permission,
        units_map,
        includes_all_repositories: true,
      });
      await call("PUT", `/teams/${id}/members/${member}`);
    };
    await addTeam("writers", "write", "bot");
    await call("POST", "/repos/acme/shop/issues", { title: "Talk" });
    await server.api("stranger", "POST", "/repos/acme/shop/issues/1/comments", { body: "Mine" });
    await server.api("bot", "POST", "/repos/acme/shop/issues/1/comments", { body: "Through a team" });
    await call("POST", "/repos/acme/shop/issues/1/comments", { body: "As the owner" });
    const open = (person) =>
      openForge({ kind: "gitea", url: `${server.url}/acme/shop`, token: server.tokens[person] });
    const trusted = async (person) =>
      (await (await open(person)).listComments(1)).map((comment) => comment.trusted);
    expect(await trusted("bot")).toEqual([false, true, true]);

    await addTeam("readers", "read", "stranger");
    expect(await trusted("maintainer")).toEqual([false, true, true]);
    expect(await (await open("bot")).diagnose(READY)).toMatchObject([
      { status: "fail", remedy: expect.stringContaining("owner's token") },
    ]);
  });

  it("keeps to a branch's protection with the owner's token", async () => {
    const site = await server.createRepository();
    const forge = await openForge({ ...site.options, token: server.tokens.maintainer });
    const { pull, head: commit } = await openPullRequest(site, forge);
    const protect = (rule) => site.api("maintainer", "PATCH", "/branch_protections/main", rule);
    const refusal = async () => (await forge.merge(pull, { commit })).detail;
    await site.api("maintainer", "POST", "/branch_protections", {
      rule_name: "main",
      required_approvals: 1,
      require_signed_commits: true,
    });
    expect(await forge.readBranchRules("main", pull.branch)).toEqual({ signedCommits: true });
    await expect.poll(refusal, PATIENTLY).toMatch(/approvals/);
    const { stamp } = await forge.readMergeState(pull);
    expect((await forge.readMergeState(pull)).stamp).toBe(stamp);
    await protect({
      required_approvals: 0,
      require_signed_commits: false,
      enable_merge_whitelist: true,
      merge_whitelist_usernames: ["maintainer"],
    });
    expect((await forge.readMergeState(pull)).stamp).not.toBe(stamp);
    expect(await refusal()).toMatch(/only listed people/);
  });

  it("keeps a review that someone has replied in, and updates one comment instead", async () => {
    const site = await server.createRepository();
    const forge = await openForge(site.options);
    const { pull, head: commit } = await openPullRequest(site, forge);
    const comments = [{ key: "F1", path: "src/cart.txt", line: 1, body: "Look" }];
    await forge.upsertReview(pull, { commit, body: "First", comments });
    // Only the web page can add a reply to a review.
    server.intercept(async ({ path }, pass) => {
      if (!/reviews\/\d+\/comments$/.test(path)) return undefined;
      const [ours] = await (await pass()).json();
      return Response.json([ours, { ...ours, id: 99, body: "No", user: { login: "maintainer" } }]);
    });
    await forge.upsertReview(pull, { commit, body: "Second", comments });
    await forge.upsertReview(pull, { commit: "b".repeat(40), body: "Third", comments });
    expect(await site.api("maintainer", "GET", `/pulls/${pull.number}/reviews`)).toMatchObject([
      { body: expect.stringContaining("First") },
    ]);
    expect(await site.comments(pull.number)).toMatchObject([{ body: expect.stringMatching(/Third$/) }]);
    expect(await forge.findReview(pull)).toEqual({ commit: "b".repeat(40) });
    expect(await forge.listFeedback(pull)).toMatchObject([{ body: "No" }]);
  });

  it.each([
    ["links that name the attempt", (at) => `/a/b/actions/runs/7/jobs/${at}/attempt/2`],
    ["no links", () => undefined],
  ])("finds a failed job's log where jobs come as Forgejo lists them, with %s", async (_, linkOf) => {
    const replies = {
      statuses: [
        { id: 1, context: "ci / unit", status: "failure", target_url: "/a/b/actions/runs/7/jobs/1" },
      ],
      "actions/runs": {
        workflow_runs: [17, 7].map((index) => ({ id: 100 + index, html_url: `/a/b/actions/runs/${index}` })),
      },
      "runs/107/jobs": [50, 51].map((id, at) => ({ id, run_id: 107, html_url: linkOf(at) })),
    };
    server.intercept(({ path }) => {
      const reply = Object.entries(replies).find(([ending]) => path.endsWith(ending))?.[1];
      if (path.endsWith("jobs/51/logs")) return new Response("expected 3, got 2");
      return reply && Response.json(reply);
    });
    const forge = await openForge({ kind: "gitea", url: `${server.url}/a/b`, token: server.tokens.bot });
    expect(await forge.checks("a".repeat(40))).toMatchObject({ jobs: [{ log: "expected 3, got 2" }] });
  });

  it("reads the log of a failed Actions job", async () => {
    const site = await server.createRepository();
    const commit = await site.push("main", { ".gitea/workflows/ci.yml": WORKFLOW });
    await failNextJob(
      server.url,
      (await site.api("maintainer", "POST", "/actions/runners/registration-token")).token,
    );
    for (const token of [server.tokens.maintainer, server.tokens.bot]) {
      const forge = await openForge({ ...site.options, token });
      await expect
        .poll(() => forge.checks(commit), PATIENTLY)
        .toMatchObject({ kind: "failed", jobs: [{ log: "expected 3, got 2" }] });
      expect(await forge.rerun((await forge.checks(commit)).jobs[0])).toBe(false);
    }
  });
});

/** Plays an Actions runner, which takes one job and fails it. */
async function failNextJob(url, registration) {
  const headers = { "content-type": "application/json" };
  const call = async (name, body) =>
    (
      await fetch(`${url}/api/actions/runner.v1.RunnerService/${name}`, {
        method: "POST",
        headers,
        body: JSON.stringify(body),
      })
    ).json();
  const { runner } = await call("Register", { name: "runner", token: registration, labels: ["here"] });
  Object.assign(headers, { "x-runner-uuid": runner.uuid, "x-runner-token": runner.token });
  const { id } = await vi.waitUntil(async () => (await call("FetchTask", {})).task, PATIENTLY);
  const time = new Date().toISOString();
  await call("UpdateLog", { taskId: id, rows: [{ time, content: "expected 3, got 2" }], noMore: true });
  await call("UpdateTask", { state: { id, result: "RESULT_FAILURE", stoppedAt: time } });
}
