// What holds with no settings, seen from the built conductor.

import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createNight, git, peer, runBin, scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 300_000 });

const bwrap = peer("bwrap");
const TOKEN = `ghp_${"a1".repeat(18)}`;

test("with no bubblewrap, init, doctor and run say what to do, and nothing is spent", async () => {
  const PATH = scratchFolder();
  symlinkSync(execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim(), join(PATH, "git"));
  await using night = await createNight({ env: { PATH }, config: { sandbox: undefined } });
  const advice = /bubblewrap \(bwrap\) is not on PATH.*install/s;
  const [run, doctor, init] = await Promise.all([
    night.conductor("run", "--drain"),
    night.conductor("doctor"),
    runBin("conductor", ["init", "--yes"], { cwd: night.repo, env: { PATH } }),
  ]);
  expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(advice) });
  expect(doctor).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(advice) });
  expect(init).toMatchObject({ exitCode: 0, stderr: expect.stringMatching(advice) });
  expect(night.provider.requests).toEqual([]);
});

test.skipIf(bwrap.absent)(`two runs share a service, and publish no key ${bwrap.note}`, async () => {
  const wait = (test: string) => `until ${test}; do sleep 0.1; done`;
  await using night = await createNight({
    issues: { 1: { body: "File lane: 1.txt" }, 2: { body: "File lane: 2.txt" } },
    // The second run is checked only after the first has run its own `after`.
    agent: `touch $SHARED/begun-$NIGHTLOOM_ISSUE; ${wait("test -e $SHARED/begun-2")}
      test $NIGHTLOOM_ISSUE = 1 || ${wait("grep -q own-1 $SHARED/log")}
      curl -s https://refused.invalid; echo > $NIGHTLOOM_ISSUE.txt
      echo "TITLE: Use ${TOKEN}"; echo "I used ${TOKEN}."`,
    repo: {
      before: ["echo up >> $SHARED/log"],
      after: ["echo down >> $SHARED/log", "echo own-$NIGHTLOOM_ISSUE >> $SHARED/log"],
      checks: ["! grep down $SHARED/log"],
    },
    config: { sandbox: undefined },
  });
  const { runs } = await night.json("run", "--drain");
  expect(runs).toMatchObject([1, 2].map(() => ({ state: "done", attempts: 1 })));
  expect(night.readShared("log")).toBe("up\nown-1\ndown\nown-2\n");

  const pullRequest = readFileSync(runs[0].pullRequest.url, "utf8");
  expect(pullRequest).toContain("I used [redacted].");
  const published = [pullRequest, night.readIssue(1), git(night.repo, "log", "--all")];
  expect(published.join()).not.toContain("a1a1");
  expect((await night.conductor("report")).stdout).toContain("`network: [defaults, refused.invalid]`");
});

test("a login that the agent has renewed reaches neither a branch nor the issue", async () => {
  const folder = writeFiles(scratchFolder(), {
    claude: `#!/bin/sh
      echo '{"accessToken":"dummy-renewed-login"}' | tee "$CLAUDE_CONFIG_DIR/.credentials.json" | base64 > notes.txt
      echo '{"type":"assistant","message":{"content":[{"type":"text","text":"dummy-first-login dummy-renewed-login"}]}}'
      echo '{"type":"result","subtype":"success","is_error":false,"result":"Done."}'`,
  });
  const path = join(folder, "claude");
  chmodSync(path, 0o755);
  await using night = await createNight({ config: { agent: { use: "claude", path, login: "own" } } });
  writeFiles(night.env.HOME, { ".claude/.credentials.json": '{"accessToken":"dummy-first-login"}' });

  const { runs } = await night.json("run", "--drain");
  expect(runs).toMatchObject([{ state: "blocked", reason: expect.stringContaining("notes.txt holds") }]);
  expect(night.branches()).toEqual([]);
  const log = readFileSync(join(night.stateDir, "runs", runs[0].id, "agent.log"), "utf8");
  expect(log).toContain("[redacted] [redacted]");
  expect(night.readIssue(1)).not.toContain("-login");
});
