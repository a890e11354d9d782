import { once } from "node:events";
import { chmodSync, existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { commitFiles, git, scratchFolder, writeFiles } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { openMirror } from "../src/index.ts";
import { act, filesHolding, fixture } from "./fixture.ts";

const branch = "nightloom/7-cart";

async function withCommits() {
  const made = await fixture();
  const next = (message: string, parent = made.base) =>
    made.mirror.commit({ treeOf: parent, parents: [parent], message });
  return { ...made, next };
}

describe("a push", () => {
  it("can be repeated, builds only on our own last push, and leaves the user's checkout alone", async () => {
    const { mirror, origin, next, base } = await withCommits();
    writeFiles(origin, { "a.txt": "unsaved\n" });
    const first = await next("First");
    const second = await next("Second", first);
    expect(await mirror.push({ commit: first, branch })).toEqual({ kind: "pushed" });
    expect(await mirror.push({ commit: first, branch })).toEqual({ kind: "pushed" });
    expect(await mirror.push({ commit: second, branch })).toEqual({ kind: "foreign-commits", head: first });
    expect(await mirror.push({ commit: second, branch, expected: first })).toEqual({ kind: "pushed" });
    expect(git(origin, "rev-parse", "HEAD", branch)).toBe(`${base}\n${second}`);
    expect(git(origin, "status", "--short")).toBe(" M a.txt");
  });

  it("never goes over a person's commit, to a branch that they deleted, or to any other branch", async () => {
    const { mirror, origin, next } = await withCommits();
    const expected = await next("Ours");
    await mirror.push({ commit: expected, branch });
    git(origin, "switch", "--quiet", branch);
    const head = commitFiles(origin, { "b.txt": "" });
    git(origin, "switch", "--quiet", "main");
    const commit = await next("More", expected);
    expect(await mirror.push({ commit, branch, expected })).toEqual({ kind: "foreign-commits", head });
    git(origin, "branch", "-D", branch);
    expect(await mirror.push({ commit, branch, expected })).toEqual({
      kind: "foreign-commits",
      head: undefined,
    });
    await expect(mirror.push({ commit, branch: "main" })).rejects.toThrow("refusing to push main");
  });

  it("never drops a commit, even one that the caller knows of", async () => {
    const { mirror, origin, next, base } = await withCommits();
    const expected = await next("Theirs");
    await mirror.push({ commit: expected, branch });
    await expect(mirror.push({ commit: base, branch, expected })).rejects.toThrow("would drop");
    expect(git(origin, "rev-parse", branch)).toBe(expected);
  });

  it("does not move a branch that the user has checked out, whatever their settings allow", async () => {
    const { mirror, origin, next } = await withCommits();
    const expected = await next("Ours");
    await mirror.push({ commit: expected, branch });
    git(origin, "switch", "--quiet", branch);
    git(origin, "config", "receive.denyCurrentBranch", "updateInstead");
    const commit = await next("More", expected);
    await expect(mirror.push({ commit, branch, expected })).rejects.toThrow("checked out");
    expect(git(origin, "rev-parse", "HEAD")).toBe(expected);
  });
});

describe("a mirror", () => {
  it("says which permission GitHub wants when it refuses a workflow", async () => {
    const { mirror, origin, next } = await withCommits();
    writeFiles(origin, {
      ".git/hooks/update":
        "#!/bin/sh\necho 'refusing to allow a GitHub App to create or update workflow'; exit 1\n",
    });
    chmodSync(join(origin, ".git/hooks/update"), 0o755);
    await expect(mirror.push({ commit: await next("CI"), branch })).rejects.toMatchObject({
      kind: "refused",
      message: expect.stringContaining("write access to Workflows"),
    });
  });

  it.each([
    ["nothing else", []],
    ["a commit on the base", ["commit --allow-empty -m More"]],
    ["its deletion", [`branch -D ${branch}`]],
    ["a move of it", [`branch --force ${branch} main`]],
    ["another branch", ["branch other"]],
  ])("has the remote's branches after its own push and %s", async (_what, steps) => {
    const { mirror, origin, next } = await withCommits();
    await mirror.push({ commit: await next("Ours"), branch });
    for (const step of steps) git(origin, ...step.split(" "));
    await mirror.fetch();
    const list = (folder) => git(folder, "for-each-ref", "--format=%(objectname) %(refname)", "refs/heads");
    expect(list(mirror.folder)).toBe(list(origin));
    expect(await mirror.cloneRefs()).toBe(`${list(origin).replaceAll("heads/", "remotes/origin/")}\n`);
  });

  it("remembers no answer about a commit that it has yet to fetch, or about a branch", async () => {
    const { mirror, origin, base, latest } = await fixture();
    const commit = commitFiles(origin, { "b.txt": "b" });
    await expect(mirror.readFile(commit, "b.txt")).rejects.toThrow();
    expect(await mirror.changes(base, "refs/heads/main")).toEqual([]);
    expect(await latest()).toBe(commit);
    expect(await mirror.readFile(commit, "b.txt")).toBe("b");
    expect(await mirror.changes(base, "refs/heads/main")).toMatchObject([{ path: "b.txt" }]);
  });

  it("uses the user's settings to reach the remote, and none of their hooks, filters or signing", async () => {
    const { home, origin, hostEnv, state, open, base } = await fixture();
    const hook = `#!/bin/sh\ntouch "${home}/ran"; exit 1\n`;
    const hooks = ["pre-push", "pre-commit", "post-checkout", "post-index-change"];
    writeFiles(home, {
      ...Object.fromEntries(hooks.map((name) => [`hooks/${name}`, hook])),
      ".config/git/ignore": "*.md\n",
      ".gitconfig": `[url "${origin}"]\ninsteadOf = shop:\n[core]\nhooksPath = "${home}/hooks"\nautocrlf = true\n[commit]\ngpgSign = true\n[diff]\nnoprefix = true\n[user]\nuseConfigOnly = true\n`,
    });
    for (const name of hooks) chmodSync(join(home, "hooks", name), 0o755);
    const mirror = await openMirror({
      folder: join(state, "other"),
      remote: async () => ({ url: "shop:" }),
      env: { ...hostEnv, GIT_DIR: home },
    });
    await mirror.fetch();
    const copy = await open({ mirror });
    await act(copy, "od -c a.txt > new.md");
    const change = {
      treeOf: await copy.capture(),
      parents: [base],
      message: "Mend",
      author: { name: "Bot", email: "bot@example.invalid" },
      signOff: true,
      at: 1e12,
    };
    const commit = await mirror.commit(change);

    expect(await mirror.commit(change)).toBe(commit);
    expect(await mirror.push({ commit, branch })).toEqual({ kind: "pushed" });
    expect(await mirror.diff(base, commit)).toMatch(/\+\+\+ b\/new.md\n.*\n\+0+ +a +\\n/);
    expect(git(origin, "log", "-1", "--format=%an %at %B", branch)).toBe(
      "Bot 1000000000 Mend\n\nSigned-off-by: Bot <bot@example.invalid>",
    );
    expect(existsSync(join(home, "ran"))).toBe(false);
  });

  it("sends a token as a header, keeps it out of files and errors, and tells a refusal from an outage", async () => {
    const { origin, hostEnv, state, base } = await fixture();
    git(origin, "update-server-info");
    const login = Buffer.from("me:dummy-forge-token").toString("base64");
    const server = createServer(async (request, response) => {
      if (request.headers.authorization !== `Basic ${login}`) return void response.writeHead(401).end();
      const file = join(origin, request.url?.split("?")[0] ?? "");
      response.writeHead(existsSync(file) ? 200 : 404).end(existsSync(file) ? await readFile(file) : "");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const place = `127.0.0.1:${(server.address() as AddressInfo).port}/.git`;
    let remote = { url: `http://${place}`, header: `Authorization: Basic ${login}` as string | undefined };
    const mirror = await openMirror({ folder: join(state, "http"), remote: () => remote, env: hostEnv });

    await mirror.fetch();
    expect(await mirror.resolve("refs/heads/main")).toBe(base);
    remote = { url: `http://${place}`, header: undefined };
    await expect(mirror.fetch()).rejects.toMatchObject({ kind: "refused" });
    remote = { url: `http://me:dummy-forge-token@${place}`, header: undefined };
    await mirror.fetch();
    server.close().closeAllConnections();
    await expect(mirror.fetch()).rejects.toMatchObject({
      kind: "unavailable",
      message: expect.not.stringContaining("dummy-forge-token"),
    });
    expect([login, "dummy-forge-token"].flatMap((secret) => filesHolding(state, secret))).toEqual([]);
  });

  it("opens past stale locks, and has nothing to resolve in a repository with no commits", async () => {
    const {
      mirror: { folder, remote },
      origin,
      hostEnv: env,
    } = await fixture();
    writeFiles(folder, { "refs/heads/main.lock": "", "packed-refs.lock": "" });
    const head = commitFiles(origin, { "b.txt": "" });
    const mirror = await openMirror({ folder, remote, env });
    await mirror.fetch();
    expect(await mirror.resolve("refs/heads/main")).toBe(head);

    const url = scratchFolder();
    git(url, "init", "--quiet");
    const empty = await openMirror({ folder: join(scratchFolder(), "mirror"), remote: () => ({ url }), env });
    await empty.fetch();
    expect(await empty.resolve("refs/heads/main")).toBeUndefined();
  });

  it("works from a shallow clone, and gives a working copy the tags", async () => {
    const { origin, home, state, hostEnv, open } = await fixture();
    const commit = commitFiles(origin, { "b.txt": "" });
    git(origin, "tag", "v1");
    git(home, "clone", "--depth=1", "--no-local", origin, "shallow");
    const mirror = await openMirror({
      folder: join(state, "shallow"),
      remote: () => ({ url: join(home, "shallow") }),
      env: hostEnv,
    });
    await mirror.fetch();
    const copy = await open({ mirror, commit });
    expect(await act(copy, "git rev-list origin/main; git describe --tags; echo > c.txt")).toMatchObject({
      summary: `${commit}\nv1`,
    });
    expect(await mirror.push({ commit: await copy.capture(), branch })).toEqual({ kind: "pushed" });
  });

  it("serves several runs at once", async () => {
    const { mirror, open, state, origin } = await fixture();
    const issues = [1, 2, 3, 4, 5, 6];
    await Promise.all(
      issues.map(async (issue) => {
        await mirror.fetch();
        const copy = await open({ folder: join(state, `runs/${issue}`) });
        await act(copy, `echo > ${issue}.txt`);
        const commit = await copy.capture();
        await mirror.keep(`refs/nightloom/${issue}`, commit);
        await mirror.push({ commit, branch: `nightloom/${issue}` });
      }),
    );
    expect(issues.map((issue) => git(origin, "diff", "--name-only", "main", `nightloom/${issue}`))).toEqual(
      issues.map((issue) => `${issue}.txt`),
    );
  });

  it("carries work to another machine's mirror in a bundle", async () => {
    const { mirror, next, base, state, hostEnv } = await withCommits();
    const commit = await next("Work");
    const other = await openMirror({ folder: join(state, "other"), remote: mirror.remote, env: hostEnv });
    await other.fetch();
    await other.unbundle(await mirror.bundle(base, base));
    expect(await other.resolve(commit)).toBeUndefined();
    await other.unbundle(await mirror.bundle(commit, base));
    expect(await other.mergeBase(commit, base)).toBe(base);
    await expect(mirror.bundle(commit, base, 100)).rejects.toMatchObject({ kind: "too-large" });
  });

  it("carries a change to a mirror that never had its base, as it merges where the base is known", async () => {
    const lines = (first, last) => `${first}\n\n\n\n${last}\n`;
    const { origin, mirror, base, latest, state, hostEnv } = await fixture({
      a: lines(1, 2),
      gone: "",
      b: "b",
    });
    const purged = commitFiles(origin, { a: lines("leak", 2), leak: "" });
    git(origin, "switch", "--quiet", "--create", "work");
    git(origin, "rm", "--quiet", "gone", "b");
    const head = commitFiles(origin, { a: lines("leak", "ours"), "b/ü": "new" });
    await mirror.fetch();
    git(origin, "switch", "--quiet", "--force-create", "main", base);
    git(origin, "branch", "--delete", "--force", "work");
    const tip = await latest();

    const other = await openMirror({ folder: join(state, "other"), remote: mirror.remote, env: hostEnv });
    await other.fetch();
    await other.unbundle(await mirror.bundle(head, purged));
    expect(await other.resolve(head)).toBeUndefined();
    const standIn = await other.unbundleFiles(await mirror.bundleFiles(head, purged), tip);
    const rebuilt = await other.commit({ treeOf: standIn.tree, parents: [standIn.base], message: "Work" });
    const carried = await other.tryCarry({ head: rebuilt, oldBase: standIn.base, newBase: tip });
    expect(carried).toEqual(await mirror.tryCarry({ head, oldBase: purged, newBase: tip }));
    expect(await other.readFile(carried.tree, "a")).toBe(lines(1, "ours"));
  });

  it("tries a merge with no working copy", async () => {
    const { mirror, open, origin, latest } = await fixture();
    const copy = await open();
    await act(copy, "echo ours > a.txt");
    commitFiles(origin, { "b.txt": "" });
    expect(await mirror.tryMerge(await copy.capture(), await latest())).toMatchObject({ kind: "clean" });
    commitFiles(origin, { "a.txt": "theirs\n" });
    expect(await mirror.tryMerge(await copy.capture(), await latest())).toMatchObject({
      kind: "conflicts",
      files: ["a.txt"],
    });
  });
});
