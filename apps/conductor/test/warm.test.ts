import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createNight } from "@nightloom/testkit";
import { expect, test, vi } from "vitest";

const COUNT = 'echo setup >> "$SHARED/log"';

test("a night runs setup once, for runs, candidates and the base, and not on what a crash left", async () => {
  await using night = await createNight({
    issues: { 1: {}, 2: {} },
    agent: 'cat vendor/lib >> "$SHARED/seen"; echo done > "task-$NIGHTLOOM_ISSUE"',
    repo: {
      setup: `mkdir vendor; echo half > vendor/lib; ${COUNT}; [ ! -e "$SHARED/hang" ] || sleep 600; echo whole > vendor/lib`,
      quality: [
        'echo "$(ls task-* 2>/dev/null | wc -l) $(cat vendor/lib)" >> "$SHARED/checked"; echo "a.js:1: old"; false',
      ],
      chain: "linted",
      candidates: 2,
    },
    config: { limits: { workers: 2 }, chains: { linted: { steps: ["build", "quality"] } } },
  });
  writeFileSync(join(night.shared, "hang"), "");
  const doomed = night.conductor("run", "--drain");
  await vi.waitFor(() => expect(night.readShared("log")).toBe("setup\n"), { timeout: 60_000 });
  doomed.kill("SIGKILL");
  await doomed;
  rmSync(join(night.shared, "hang"));

  await night.conductor("run", "--drain");
  expect(night.branches()).toHaveLength(2);
  expect(night.readShared("log")).toBe("setup\nsetup\n");
  expect(night.readShared("seen")).toBe("whole\n".repeat(4));
  expect(night.readShared("checked")).toMatch(/^\s*0 whole$/m);
  expect(readdirSync(join(night.stateDir, "warm"))).toHaveLength(1);
});

test("each run has its own setup with warm: false, with before, or when setup names the run", async () => {
  await using night = await createNight({ issues: {}, agent: "echo done > task" });
  const cases = [
    { warm: false, setup: `${COUNT}; pwd >> "$SHARED/paths"` },
    { before: "true", setup: `${COUNT}; pwd >> "$SHARED/paths"` },
    { setup: 'echo "setup $NIGHTLOOM_ISSUE" >> "$SHARED/log"; pwd >> "$SHARED/paths"' },
  ];
  for (const [index, repo] of cases.entries()) {
    night.configure({ repo: { chain: "build", ...repo } });
    night.fileIssue(index + 1);
    await night.conductor("run", "--drain");
  }
  expect(night.readShared("log")).toBe("setup\nsetup\nsetup 3\n");
  expect(night.readShared("paths").match(/\/runs\//g)).toHaveLength(3);
});
