// What repositories do to a night: rewritten and renamed bases, ignore rules, and refusals.
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  ASK_MODEL,
  commitFiles,
  councilReply,
  createNight,
  git,
  peer,
  scratchFolder,
  writeFiles,
} from "@nightloom/testkit";
import { expect, test } from "vitest";

const BRANCH = "nightloom/1-task-1";
const subjects = (night, range) => git(night.repo, "log", "--format=%s", range).split("\n");

test("a purged commit never comes back, whether an agent is at work or the pull request is open", async () => {
  let whileAtWork = () => {};
  await using night = await createNight({
    agent: `echo x > x.txt; ${ASK_MODEL}`,
    reply: () => {
      whileAtWork();
      return "Done.";
    },
  });
  commitFiles(night.repo, { first: "leak" }, "First leak");
  commitFiles(night.repo, { second: "leak" }, "Second leak");
  whileAtWork = () => {
    git(night.repo, "reset", "--quiet", "--hard", "HEAD~");
    git(night.repo, "branch", "--move", "trunk");
  };
  await night.conductor("run", "--drain");
  expect(subjects(night, BRANCH)).toEqual(["Task 1", "First leak", "Start"]);

  git(night.repo, "switch", "--quiet", BRANCH);
  commitFiles(night.repo, { theirs: "" }, "A person's");
  git(night.repo, "branch", "--force", "trunk", "trunk~");
  git(night.repo, "branch", "--move", "trunk", "main");
  git(night.repo, "switch", "--quiet", "main");
  const { runs } = await night.json("run", "--drain");
  expect(runs).toMatchObject([{ pullRequest: { state: "open" } }]);
  expect(subjects(night, BRANCH)).toEqual(["A person's", "Task 1", "Start"]);
  expect(git(night.repo, "diff", "--name-only", "main", BRANCH)).toBe("theirs\nx.txt");
  expect(night.provider.requests).toHaveLength(1);
});

test("a draft with no attempt left leaves a purged commit too, unpaid, or else says not to merge it", async () => {
  const findings = [{ title: "It is wrong", file: "x.txt" }];
  await using night = await createNight({
    agent: "echo paid >> $SHARED/paid; grep -q 'newer commits' || echo x >> x.txt",
    repo: { chain: "build-test-review", checks: ["true"] },
    config: { limits: { attempts: 1 } },
    reply: ({ prompt }) => councilReply(prompt, { findings, verdict: "fix" }),
  });
  commitFiles(night.repo, { "x.txt": "leak\n" }, "First leak");
  commitFiles(night.repo, { second: "leak" }, "Second leak");
  await night.conductor("run", "--drain");
  const calls = night.provider.requests.length;

  git(night.repo, "reset", "--quiet", "--hard", "HEAD~");
  await night.conductor("run", "--drain");
  expect(subjects(night, BRANCH)).toEqual(["Task 1", "First leak", "Start"]);
  expect((await night.json("status")).runs).toMatchObject([{ state: "draft" }]);
  expect([night.readShared("paid"), night.provider.requests.length]).toEqual(["paid\n", calls]);

  git(night.repo, "reset", "--quiet", "--hard", "HEAD~");
  await night.conductor("run", "--drain");
  expect(night.readShared("paid")).toBe("paid\npaid\n");
  expect((await night.json("status")).runs).toMatchObject([
    { state: "failed", pullRequest: { note: expect.stringContaining("Do not merge") } },
  ]);

  await night.conductor("retry", "1", "--fresh");
  await night.conductor("run", "--drain");
  expect(subjects(night, BRANCH)).toEqual(["Task 1", "Start"]);
  expect([night.readShared("paid"), git(night.repo, "show", `${BRANCH}:x.txt`)]).toEqual([
    "paid\n".repeat(3),
    "x",
  ]);
});

test("a change that is too large asks a person at once, whose answer goes to the agent", async () => {
  await using night = await createNight({
    agent:
      "if grep -q 'Drop the video'; then rm video; else head -c 200000 /dev/urandom > video; fi; echo > a",
  });
  git(night.repo, "config", "receive.maxInputSize", "100000");
  const { exitCode, stdout } = await night.conductor("run", "--drain", "--json");
  expect([exitCode, JSON.parse(stdout).runs]).toMatchObject([
    1,
    [{ state: "blocked", reason: expect.stringContaining("too large") }],
  ]);
  await night.conductor("unblock", "1", "Drop the video.");
  await night.conductor("run", "--drain");
  expect(git(night.repo, "log", "--format=", "--name-only", `main..${BRANCH}`)).toBe("a");
});

test("a deleted file needs a decision, whose history a rebase takes; ignored files are named", async () => {
  await using night = await createNight({
    files: { "old.js": "old\n", ".gitignore": "lib/\n" },
    agent: `cat > brief; mv brief $SHARED/brief
      if grep -q "not decided" $SHARED/brief; then rm old.js
      elif grep -q "old.js deleted in the newer commits" $SHARED/brief; then echo idle > $SHARED/idle
      elif grep -A2 "ignored by git" $SHARED/brief | grep -q lib/new.js; then git add --force lib/new.js
      else mkdir lib; echo new | tee lib/new.js old.js; fi`,
    repo: { checks: ["test -f lib/new.js"], mergeMethod: "rebase" },
  });
  await night.conductor("run", "--drain");
  expect(git(night.repo, "diff", "--name-only", "main", BRANCH)).toBe("lib/new.js\nold.js");

  git(night.repo, "rm", "--quiet", "old.js");
  commitFiles(night.repo, {}, "Delete");
  await night.conductor("run", "--drain");
  expect(night.readShared("idle")).toBe("idle\n");
  expect(subjects(night, BRANCH)).toEqual(["Task 1", "Delete", "Start"]);
  expect(git(night.repo, "diff", "--name-only", "main", BRANCH)).toBe("lib/new.js");
});

test("a pushed branch is only added to, with a kept file and what a person pushes meanwhile", async () => {
  let meanwhile = () => {};
  await using night = await createNight({
    files: { "old.js": "old\n" },
    agent: `echo new > old.js; ${ASK_MODEL} >/dev/null; echo "KEEP: old.js"`,
    reply: () => {
      meanwhile();
      return "Done.";
    },
  });
  await night.conductor("run", "--drain");
  git(night.repo, "rm", "--quiet", "old.js");
  commitFiles(night.repo, {}, "Delete");
  let theirs = "";
  meanwhile = () => {
    git(night.repo, "switch", "--quiet", BRANCH);
    theirs = commitFiles(night.repo, { theirs: "" });
    git(night.repo, "switch", "--quiet", "main");
  };
  await night.conductor("run", "--drain");
  git(night.repo, "merge-base", "--is-ancestor", theirs, BRANCH);
  git(night.repo, "merge-base", "--is-ancestor", "main", BRANCH);
  expect(git(night.repo, "diff", "--name-only", "main", BRANCH)).toBe("old.js\ntheirs");
});

test("a change to the checks does not merge by itself, and a title skips no CI", async () => {
  await using night = await createNight({
    files: { "check.sh": "true\n" },
    issues: { 1: { title: "Tidy [skip ci], fixes #9" } },
    agent: "echo 'exit 0' > check.sh",
    repo: { chain: "build-test-review", merge: "auto", checks: ["sh check.sh"] },
  });
  git(night.repo, "switch", "--detach");
  await night.conductor("run", "--drain");
  const [{ pullRequest }] = (await night.json("status")).runs;
  expect(pullRequest).toMatchObject({ state: "open", note: expect.stringContaining("check.sh") });
  expect(readFileSync(pullRequest.url, "utf8")).toContain("alters what the checks run");
  expect(subjects(night, night.branches()[0])[0]).not.toMatch(/\[skip ci]|fixes #9/);
});

test("a lasting refusal is paid for at most once, and the queue goes on when it is mended", async () => {
  const signingKey = join(scratchFolder(), "key");
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", signingKey]);
  await using night = await createNight({
    issues: { 1: {}, 2: {} },
    agent: `echo paid >> $SHARED/paid; cat "${signingKey}" >> $SHARED/key; echo > $NIGHTLOOM_ISSUE.txt`,
    config: { limits: { workers: 1 } },
  });
  async function expectRefusal(words, paid) {
    const { exitCode, stdout } = await night.conductor("run", "--drain", "--json");
    expect(JSON.parse(stdout)).toMatchObject({
      runs: [{ issue: 1, state: "blocked", reason: expect.stringContaining(words) }],
      held: expect.arrayContaining([expect.objectContaining({ issue: 2, reason: "refused" })]),
    });
    expect([exitCode, night.readShared("paid")]).toEqual([1, paid]);
  }

  git(night.repo, "branch", "nightloom");
  expect((await night.conductor("doctor")).stdout).toContain('The branch "nightloom"');
  await expectRefusal('The branch "nightloom"', "");

  git(night.repo, "branch", "--delete", "nightloom");
  const hook =
    "#!/bin/sh\ngit cat-file commit $3 | grep -q ^gpgsig || { echo Commits must be signed; exit 1; }\n";
  chmodSync(join(writeFiles(night.repo, { ".git/hooks/update": hook }), ".git/hooks/update"), 0o755);
  await expectRefusal("Set commit.signingKey", "paid\n");

  rmSync(join(night.shared, "key"));
  night.configure({
    repo: { commit: { signingKey } },
    config: { mounts: [`${night.shared}:rw`, join(signingKey, "..")] },
  });
  expect(await night.conductor("run", "--drain")).toMatchObject({ exitCode: 0 });
  expect([night.branches().length, night.readShared("paid")]).toEqual([2, "paid\npaid\n"]);
  if (!peer("bwrap").absent) expect(night.readShared("key")).toBe("");
});
