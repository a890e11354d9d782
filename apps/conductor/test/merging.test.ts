// What happens to a branch after it is delivered, on the local forge.
import { readFileSync } from "node:fs";
import { ASK_MODEL, commitFiles, createNight, git } from "@nightloom/testkit";
import { expect, test } from "vitest";

const RESOLVING =
  'if grep -q "left its markers"; then echo mend >> $SHARED/mends; echo both > a.txt; else echo $NIGHTLOOM_ISSUE > a.txt; fi';

test("tells of a collision between issues with no lane, and mends it once after the other merges", async () => {
  await using night = await createNight({
    issues: { 1: {}, 2: {} },
    files: { "a.txt": "0\n" },
    agent: RESOLVING,
    config: { limits: { workers: 1 } },
  });
  const { runs } = await night.json("run", "--drain");
  expect(readFileSync(runs[1].pullRequest.url, "utf8")).toContain(
    "It conflicts with `nightloom/1-task-1` in `a.txt`",
  );

  git(night.repo, "merge", "nightloom/1-task-1");
  await night.conductor("run", "--drain");
  await night.conductor("run", "--drain");
  expect(night.readShared("mends")).toBe("mend\n");
  git(night.repo, "merge", "--ff-only", "nightloom/2-task-2");
  expect(git(night.repo, "show", "main:a.txt")).toBe("both");
});

test("mends a conflict with a base that moved during the run before it delivers, and a lock file by its own command", async () => {
  await using night = await createNight({
    files: { "a.txt": "0\n", "deps.lock": "0\n" },
    agent: `grep -q "left its markers" && { echo both > a.txt; exit; }; echo mine | tee a.txt > deps.lock; ${ASK_MODEL}`,
    reply: () => commitFiles(night.repo, { "a.txt": "theirs\n", "deps.lock": "theirs\n" }),
    repo: { lockFiles: { "deps.lock": "echo locked-$(cat a.txt) > deps.lock" } },
  });
  expect((await night.json("run", "--once")).runs).toMatchObject([{ state: "done" }]);
  expect(git(night.repo, "rev-parse", "nightloom/1-task-1^")).toBe(git(night.repo, "rev-parse", "main"));
  expect(git(night.repo, "show", "nightloom/1-task-1:deps.lock")).toBe("locked-both");
});

test("does not make a closed pull request again until a person retries it", async () => {
  await using night = await createNight({ agent: "echo x > x.txt" });
  await night.conductor("run", "--once");
  git(night.repo, "branch", "-D", "nightloom/1-task-1");
  expect(await night.json("run", "--drain")).toMatchObject({
    runs: [],
    held: [{ reason: "closed-pull-request" }],
  });
  await night.conductor("retry", "1", "--fresh");
  expect((await night.json("run", "--drain")).runs).toMatchObject([
    { state: "done", pullRequest: { state: "open" } },
  ]);
  expect(night.branches()).toHaveLength(1);
});

test("merge: auto merges what is shipped and green on the current base, so that dependent issues move on", async () => {
  await using night = await createNight({
    issues: {
      1: {},
      2: {},
      3: { body: "Depends on: #1, #2" },
      4: {},
      5: { labels: ["ready-for-agent", "chain:build-test"] },
    },
    files: { "test/old.test.js": 'test("old", () => {});\n' },
    agent:
      "ls *.txt > $NIGHTLOOM_ISSUE.seen; echo x > $NIGHTLOOM_ISSUE.txt; [ $NIGHTLOOM_ISSUE != 4 ] || rm test/old.test.js",
    repo: {
      chain: "build-test-review",
      merge: "auto",
      checks: ["echo $(ls *.txt) >> $SHARED/checked"],
      commit: { author: "Loom <loom@example.invalid>", signOff: true, title: "fix: {title} (#{issue})" },
    },
  });
  const notes = async () =>
    (await night.json("status")).runs.map(({ pullRequest }) => pullRequest.note ?? pullRequest.state);

  await night.conductor("run", "--drain");
  expect((await notes())[0]).toMatch(/checked out/);
  expect(git(night.repo, "log", "-1", "--format=%an%n%B", "nightloom/1-task-1")).toMatch(
    /^Loom\nfix: Task 1 \(#1\)[\s\S]*Signed-off-by: Loom/,
  );

  git(night.repo, "switch", "--detach");
  await night.conductor("run", "--drain");
  expect(await notes()).toEqual([
    "merged",
    "merged",
    "merged",
    expect.stringMatching(/deletes or skips a test/),
    expect.stringMatching(/no review/),
  ]);
  expect(git(night.repo, "show", "main:3.seen")).toBe("1.txt\n2.txt");
  expect(night.readShared("checked")).toContain("\n1.txt 2.txt\n");
});
