import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, startGitLab } from "@nightloom/testkit";
import { afterAll, describe, expect, it } from "vitest";
import { openForge } from "../src/index.ts";
import { keepsTheContract, openPullRequest, READY } from "./contract.ts";
import { keepsTheHostedContract } from "./hosted-contract.ts";

const server = await startGitLab({ pageSize: 5 });

// For scripts/check-gitlab-api.ts.
afterAll(async () => {
  const folder = join(ROOT, "node_modules/.cache");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "gitlab-traffic.json"), JSON.stringify([...server.traffic, ...scripted]));
  await server.close();
});

keepsTheContract(() => server.createRepository());
keepsTheHostedContract(() => server, 5, { listsLatestComments: false });

async function open(name?: string) {
  const site = await server.createRepository({ name });
  return { site, project: server.projects.at(-1), forge: await openForge(site.options) };
}

const scripted = [];

/** Replies for what the stand-in does not have, by method and path below the project. A number is a refusal. */
function script(replies) {
  server.intercept(({ method, path, query, json }) => {
    const reply = replies[`${method} ${path.replace(/^\/api\/v4\/projects\/[^/]+/, "")}`];
    if (reply === undefined) return undefined;
    if (typeof reply === "number") return Response.json({ message: "No" }, { status: reply });
    scripted.push({ method, path, query: String(query), json, reply });
    if (typeof reply === "string") return new Response(reply);
    return Response.json(Number(query.get("page")) > 1 ? [] : reply);
  });
}

it("runs no quick action from any text, in a project of nested groups", async () => {
  const { site, project, forge } = await open("team/web/shop");
  const text = "/close\nSee:\r/merge\n```\n/approve\n```\n/LABEL ~x";
  const { number, head, wanted, pull } = await openPullRequest(site, forge);
  await site.review(pull.number, {
    body: "Why?",
    comments: [{ path: "src/cart.txt", line: 1, body: "This" }],
  });

  for (const body of [text, `${text}\nAgain`]) await forge.upsertComment(number, "status", body);
  const child = await forge.createIssue({ key: "child", title: "Child", body: text });
  const changed = await forge.upsertPullRequest({ ...wanted, title: "Draft: rules", body: text });
  await forge.upsertReview(pull, {
    commit: head,
    body: text,
    comments: [{ key: "F", path: "src/cart.txt", line: 2, body: text }],
  });
  for (const remark of await forge.listFeedback(pull)) await forge.reply(pull, remark, remark.id, text);

  expect(project.quickActions).toEqual([]);
  expect([child.body, changed.body]).toEqual([text.replace("\r", "\n"), text.replace("\r", "\n")]);
  expect([child.reference, changed.draft]).toEqual(["maintainer/team/web/shop#3", false]);
  await site.comment(number, "/close");
  expect(project.quickActions).toEqual(["/close"]);
});

it("takes labels as people spell them, and sees blockers and a Reporter's edit", async () => {
  const { site, project, forge } = await open();
  const first = await site.createIssue({ title: "First", labels: ["Ready-For-Agent", "priority::high"] });
  await forge.createIssue({ key: "2", title: "Second", body: "", labels: [READY], blockedBy: [first] });
  await site.editIssue(first, { body: "Something else" }, "stranger");
  expect((await forge.listQueued(READY)).issues).toMatchObject([
    { labels: [READY, "priority:high"], trust: { kind: "edited-by-stranger" } },
    { blockedBy: [{ number: first }], trust: { kind: "trusted" } },
  ]);
  expect([...project.labels]).toEqual(["Ready-For-Agent", "priority::high"]);
  expect((await forge.getOpening(first)).trusted).toBe(false);
});

it("sees a stranger's edit that also ticks a box", async () => {
  const { site, forge } = await open();
  const number = await site.createIssue({ title: "List", body: "- [ ] Round prices", labels: [READY] });
  await site.editIssue(number, { body: "- [x] Round prices\n\nAnd something else" }, "stranger");
  expect((await forge.listQueued(READY)).issues).toMatchObject([{ trust: { kind: "edited-by-stranger" } }]);
  expect((await forge.getOpening(number)).trusted).toBe(false);
});

it("keeps confidential issues and internal notes out of a public project's merge requests", async () => {
  const { site, project, forge } = await open();
  await site.createIssue({ title: "A hole", labels: [READY] });
  await site.comment(1, "The password is in the wiki");
  project.items[0].fields.confidential = true;
  project.items[0].notes[0].internal = true;
  expect(await forge.listQueued(READY)).toMatchObject({ issues: [], broken: [{ number: 1 }] });
  expect(await forge.getOpening(1)).toBeUndefined();
  expect((await forge.listComments(1))[0].body).toMatch(/^\(An internal note/);

  project.settings.visibility = "private";
  const queue = await (await openForge(site.options)).listQueued(READY);
  expect([queue.issues.length, (await queue.listComments(1))[0].body]).toEqual([
    1,
    "The password is in the wiki",
  ]);
});

it("counts a writer's thumbs-up until the text changes", async () => {
  const { site, project, forge } = await open();
  await site.createIssue({ title: "Talk" });
  await site.comment(1, "Try this", "stranger");
  const voucher = async () => forge.findVoucher(1, (await forge.listComments(1))[0]);
  const [note] = project.items[0].notes;
  const vouch = (by) => site.api(by, "POST", `/issues/comments/${note.id}/reactions`, { content: "+1" });
  await vouch("stranger");
  expect(await voucher()).toBeUndefined();
  await vouch("maintainer");
  expect(await voucher()).toBe("maintainer");
  note.editedAt = new Date(Date.now() + 5000).toISOString();
  expect(await voucher()).toBeUndefined();

  await site.api("maintainer", "POST", "/issues/1/reactions", { content: "+1" });
  expect(await forge.findVoucher(1, await forge.getOpening(1))).toBe("maintainer");
  await site.editIssue(1, { body: "Something else" }, "stranger");
  expect(await forge.findVoucher(1, await forge.getOpening(1))).toBeUndefined();
});

it("deletes the copy that a late write left of a comment or a review", async () => {
  const { site, project, forge } = await open();
  const { number, head, pull } = await openPullRequest(site, forge);
  async function write(body) {
    await forge.upsertComment(number, "status", body);
    await forge.upsertReview(pull, { commit: head, body, comments: [] });
  }
  await write("First");
  for (const { notes } of project.items) notes.push({ ...notes.at(-1), id: 1 });
  await write("Second");
  const second = [{ body: expect.stringContaining("Second") }];
  expect(project.items.map(({ notes }) => notes)).toMatchObject([second, second]);
});

describe("with scripted replies", () => {
  it("fetches uploads through the API, and nothing else", async () => {
    const { forge } = await open();
    const upload = `/uploads/${"a".repeat(32)}/shot.png`;
    script({ [`GET ${upload}`]: "picture" });
    for (const link of [upload, `${server.url}/-/project/7${upload}`])
      expect(String((await forge.readAttachment(1, link, 100)).bytes)).toBe("picture");
    for (const link of [`http://127.0.0.1:9${upload}`, `${server.url}/api/v4/user`])
      expect(await forge.readAttachment(1, link, 100)).toEqual({ kind: "elsewhere" });
  });

  it("reads pipelines as a person would", async () => {
    const { forge } = await open();
    const job = (id, status, more) => ({ id, name: `job ${id}`, status, allow_failure: false, ...more });
    const pipeline = (id, status) => ({
      id,
      project_id: 1,
      sha: "abc",
      ref: "topic",
      source: "push",
      status,
    });
    const checks = (status, jobs, more) => {
      script({
        "GET /pipelines": [pipeline(2, status), pipeline(1, "failed")],
        "GET /pipelines/2/jobs": jobs,
        ...more,
      });
      return forge.checks("abc");
    };
    const optional = [job(2, "failed", { allow_failure: true }), job(3, "manual", { allow_failure: true })];
    expect(await checks("success", [job(1, "success"), ...optional])).toEqual({ kind: "passed" });
    expect(await checks("skipped", [])).toEqual({ kind: "skipped" });
    expect(await checks("created", [])).toEqual({ kind: "pending" });
    expect(await checks("manual", [job(1, "manual"), job(2, "created")])).toEqual({
      kind: "pending",
      waiting: ["job 1"],
    });
    expect(await checks("failed", 403)).toMatchObject({ kind: "unreadable" });
    expect(
      await checks("failed", [], { "GET /pipelines/2": { yaml_errors: "jobs:a is bad" } }),
    ).toMatchObject({
      jobs: [{ name: "pipeline", log: "jobs:a is bad" }],
    });

    const failed = await checks(
      "failed",
      [job(1, "failed", { failure_reason: "ci_quota_exceeded" }), job(2, "canceled")],
      {
        "GET /pipelines/2/bridges": [job(3, "success", { downstream_pipeline: pipeline(3, "failed") })],
        "GET /pipelines/3/jobs": [job(4, "failed")],
        "GET /jobs/4/trace": "section_start:1:step_script\r\u001b[0K\u001b[31m2 tests failed\u001b[0m\n",
        "POST /jobs/4/retry": job(5, "pending"),
      },
    );
    expect(failed.jobs).toMatchObject([
      { name: "job 1", unmendable: expect.stringContaining("minutes") },
      { name: "job 4", log: "2 tests failed", unmendable: undefined },
    ]);
    expect(await forge.rerun(failed.jobs[1])).toBe(true);

    const mergedResults = (parent) => ({
      "GET /pipelines": [],
      "GET /repository/commits/abc/merge_requests": [{ iid: 1, state: "opened" }],
      "GET /merge_requests/1": {
        head_pipeline: { ...pipeline(2, "success"), sha: "def", ref: "refs/merge-requests/1/merge" },
      },
      "GET /repository/commits/def": { parent_ids: ["base", parent] },
    });
    expect(await checks("success", [job(1, "success")], mergedResults("abc"))).toEqual({ kind: "passed" });
    expect(await checks("success", [job(1, "success")], mergedResults("older"))).toEqual({ kind: "none" });
  });

  it("goes by a merge train, says why it was taken off, and refuses a diff that is cut", async () => {
    const { site, project, forge } = await open();
    const { pull, head: commit } = await openPullRequest(site, forge);
    const train = `/merge_trains/merge_requests/${pull.number}`;
    script({ [`PUT /merge_requests/${pull.number}/merge`]: 401 });
    expect((await forge.merge(pull, { commit })).detail).toContain("may not merge into main");

    project.settings.merge_trains_enabled = true;
    script({ [`POST ${train}`]: [] });
    expect(await forge.merge(pull, { commit })).toEqual({ kind: "queued" });
    const cancel = `/merge_requests/${pull.number}/cancel_merge_when_pipeline_succeeds`;
    script({ [`GET ${train}`]: { status: "fresh" }, [`POST ${cancel}`]: {} });
    expect((await forge.readMergeState(pull)).queued).toBe(true);
    await forge.leaveQueue(pull);
    expect(server.requests.at(-1).path).toContain(cancel);

    script({});
    await site.comment(pull.number, "removed this merge request from the merge train because it failed");
    expect((await forge.readMergeState(pull)).removal).toBeUndefined();
    project.items[1].notes.at(-1).system = true;
    expect(await forge.readMergeState(pull)).toMatchObject({
      queued: false,
      removal: { reason: "it failed" },
    });

    project.items[1].fields.changes_count = "1000+";
    await expect(forge.readDiff(pull)).rejects.toThrow("only a part");
  });

  it("reads the rules of a branch", async () => {
    const { forge } = await open();
    expect(await forge.readBranchRules("main", "nightloom/1-a")).toEqual({ linearHistory: false });
    script({
      "GET /push_rule": { reject_unsigned_commits: true },
      "GET /protected_branches": [{ name: "*", push_access_levels: [{ access_level: 40 }] }],
    });
    expect(await forge.readBranchRules("main", "nightloom/2-b")).toMatchObject({
      signedCommits: true,
      refusal: expect.stringContaining("covers nightloom/2-b"),
    });
  });
});
