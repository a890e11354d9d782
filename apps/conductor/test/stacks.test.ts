// Pull requests on top of each other. The decisions have tables in admission, runs and dispatch/src/stack.
import { readFileSync } from "node:fs";
import {
  commitFiles,
  createNight,
  git,
  peer,
  startGitea,
  startGitHub,
  startGitLab,
  writeFiles,
} from "@nightloom/testkit";
import { describe, expect, test } from "vitest";

const LONG = { timeout: 600_000 };
const labels = ["ready-for-agent"];
// Each issue adds a line to the file that its text names, so a layer conflicts with a base that lacks the one below.
const AGENT = `brief=$(cat); echo $NIGHTLOOM_ISSUE >> $SHARED/turns
case $brief in
  *"Add a note"*) echo note > note.txt ;;
  *cart.txt*) echo $NIGHTLOOM_ISSUE >> cart.txt ;;
  *) echo $NIGHTLOOM_ISSUE >> list.txt ;;
esac`;
const branchOf = (issue) => `nightloom/${issue}-task-${issue}`;
const chainOf = (length) =>
  Object.fromEntries(Array.from({ length }, (_, at) => [at + 1, { body: at ? `Depends on: #${at}` : "" }]));
const turnsOf = (night) => night.readShared("turns").split("\n").filter(Boolean).sort().join();

async function hostedNight(forge, bodies, keys = {}) {
  const remote = await forge.createRepository();
  const { kind, url, token } = remote.options;
  for (const [at, body] of bodies.entries())
    await remote.createIssue({ title: `Task ${at + 1}`, body, labels });
  const night = await createNight({
    issues: {},
    agent: AGENT,
    repo: { forge: kind, url, tokenEnv: "FORGE_TOKEN", stack: 3, ...keys },
    env: { FORGE_TOKEN: token },
  });
  const openPull = async (issue) =>
    (await remote.pulls()).find(({ state, head }) => state === "open" && head.ref === branchOf(issue));
  return Object.assign(night, { remote, openPull, drain: () => night.json("run", "--drain") });
}

const gitea = peer("gitea");

describe.skipIf(gitea.absent)(`on Gitea ${gitea.note}`, () => {
  test(
    "six issues in two chains are six pull requests in one night, and merge in every way",
    LONG,
    async () => {
      await using forge = await startGitea();
      const lane = "File lane: `cart.txt`";
      const bodies = ["", "Depends on: #1", "Depends on: #2", lane, lane, lane];
      await using night = await hostedNight(forge, bodies, { chain: "build-test-review" });
      const { remote, openPull } = night;
      const planned = (await night.json("plan")).outlook.stacks;
      expect(planned.map((stack) => stack.map(({ issue }) => issue).join())).toEqual(["1,2,3", "4,5,6"]);

      await night.drain();
      const pulls = await Promise.all([1, 2, 3, 4, 5, 6].map(openPull));
      expect(pulls.map(({ base }) => base.ref)).toEqual(
        [0, 1, 2, 0, 4, 5].map((issue) => (issue ? branchOf(issue) : "main")),
      );
      expect(pulls[2].body).toContain("number 3 in a stack");
      expect(pulls[2].body).toContain(`${pulls[0].html_url}, then ${pulls[1].html_url} first`);
      const files = await remote.api("maintainer", "GET", `/pulls/${pulls[2].number}/files`);
      expect(files).toMatchObject([{ filename: "list.txt", additions: 1, deletions: 0 }]);
      expect((await night.conductor("report")).stdout).toContain("shop#4, then shop#5, then shop#6");
      const calls = night.provider.requests.length;

      // The first chain's branches are deleted as they are merged, and the second's stay.
      const mornings = [
        { 1: "squash", 4: "merge" },
        { 2: "rebase", 5: "squash" },
        { 3: "merge", 6: "rebase" },
      ];
      for (const morning of mornings) {
        const main = git(await remote.fetch(), "rev-parse", "origin/main");
        for (const [issue, method] of Object.entries(morning)) {
          const { number, base, head, body } = await openPull(issue);
          expect(base.ref).toBe("main");
          expect(body).toContain(`Closes #${issue}`);
          expect(body).not.toContain("in a stack");
          expect(body).toContain(`passed on ${head.sha.slice(0, 8)}`);
          expect(body).toContain(`Base \`main\` at ${main.slice(0, 8)}`);
          const own = git(await remote.fetch(), "diff", "--numstat", `origin/main...${head.sha}`);
          expect(own).toMatch(/^1\t0\t\w+\.txt$/);
          await remote.mergePull(number, method);
          if (Number(issue) <= 3) await remote.deleteBranch(head.ref);
        }
        await night.drain();
      }

      const clone = await remote.fetch();
      expect(git(clone, "show", "origin/main:list.txt", "origin/main:cart.txt")).toBe("1\n2\n3\n4\n5\n6");
      expect(turnsOf(night)).toBe("1,2,3,4,5,6");
      expect(night.provider.requests).toHaveLength(calls);
      const { runs, stacks } = await night.json("status");
      expect(runs.map(({ pullRequest }) => pullRequest.state)).toEqual(Array(6).fill("merged"));
      expect(stacks).toEqual([]);
    },
  );

  test("opens again what was merged into a branch that had been merged already", LONG, async () => {
    await using forge = await startGitea();
    await using night = await hostedNight(forge, ["", "Depends on: #1", "Depends on: #2"]);
    const { remote, openPull } = night;
    await night.drain();
    for (const issue of [1, 3, 2]) await remote.mergePull((await openPull(issue)).number, "squash");
    await night.drain();
    expect((await remote.issue(2)).state).toBe("open");
    expect((await remote.issue(3)).state).toBe("open");

    await remote.mergePull((await openPull(2)).number, "squash");
    await night.drain();
    expect(git(await remote.fetch(), "show", "origin/main:list.txt")).toBe("1\n2\n3");
    expect((await remote.issue(3)).state).toBe("closed");
    expect(turnsOf(night)).toBe("1,2,3");
  });
});

for (const [name, { absent, note }, start] of [
  ["GitHub", peer("emulate"), startGitHub],
  ["GitLab", { absent: false, note: "" }, startGitLab],
]) {
  test.skipIf(absent)(`on ${name}, merge: auto goes from the bottom up ${note}`, LONG, async () => {
    await using forge = await start();
    const keys = { chain: "build-test-review" };
    await using night = await hostedNight(forge, ["", "Depends on: #1"], keys);
    await night.drain();
    expect((await night.openPull(2)).base.ref).toBe(branchOf(1));

    night.configure({ repo: { merge: "auto", mergeMethod: "squash", ciGraceSeconds: 0 } });
    await night.drain();
    const pulls = await night.remote.pulls();
    expect(pulls.map(({ base, merged_at }) => merged_at && base.ref)).toEqual(["main", "main"]);
    expect(git(await night.remote.fetch(), "show", "origin/main:list.txt")).toBe("1\n2");
    expect(turnsOf(night)).toBe("1,2");
  });
}

test(
  "carries a follow-up upward, holds the stack while its bottom is closed, and keeps a person's commit",
  LONG,
  async () => {
    await using night = await createNight({
      issues: chainOf(3),
      agent: AGENT,
      repo: { stack: 3 },
    });
    const { repo } = night;
    const drain = () => night.json("run", "--drain");
    const [bottom] = (await drain()).runs;

    git(repo, "switch", branchOf(2));
    commitFiles(repo, { "mine.txt": "mine\n" }, "A person's commit");
    git(repo, "switch", "main");
    writeFiles(bottom.pullRequest.url.replace(/\.md$/, ".feedback"), { "1.md": "Add a note" });
    await drain();
    expect(git(repo, "show", `${branchOf(3)}:note.txt`, `${branchOf(3)}:mine.txt`)).toBe("note\nmine");
    expect(turnsOf(night)).toBe("1,1,2,3");

    git(repo, "branch", "-D", branchOf(1));
    const tips = git(repo, "rev-parse", branchOf(2), branchOf(3));
    const held = { reason: "stack", detail: expect.stringContaining("#1, whose pull request was closed") };
    expect((await drain()).held).toMatchObject([{ reason: "closed-pull-request" }, held, held]);
    expect(git(repo, "rev-parse", branchOf(2), branchOf(3))).toBe(tips);
    expect(night.readIssue(3)).toContain("agent:blocked");

    git(repo, "branch", branchOf(1), (await night.json("status")).runs[0].head);
    git(repo, "merge", "--squash", branchOf(1));
    git(repo, "commit", "--no-edit");
    const { runs } = await drain();
    expect(runs).toMatchObject([
      { issue: 2, state: "done", base: { ref: "main", commit: git(repo, "rev-parse", "main") } },
      { issue: 3, state: "done", stack: { place: 2, after: [2] } },
    ]);
    expect(git(repo, "log", "--format=%s", `main..${branchOf(2)}`)).toBe("A person's commit\nTask 2");
    expect(git(repo, "diff", "--name-only", `${branchOf(2)}...${branchOf(3)}`)).toBe("list.txt");
    expect(readFileSync(runs[1].pullRequest.url, "utf8")).toContain("number 2 in a stack");
    expect(turnsOf(night)).toBe("1,1,2,3");
  },
);
