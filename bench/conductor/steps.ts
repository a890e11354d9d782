// How often a run starts git, and what `prove` adds to a run whose checks take no time.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createNight, scratchFolder } from "@nightloom/testkit";
import { readTimeline, readTraceFile } from "@nightloom/tracer";
import { execa } from "execa";
import { figure } from "../report.ts";
import { drain, median } from "./nights.ts";

const ISSUES = 6;

/** Writes a function, and a test that fails without it. */
const AGENT = `n=$NIGHTLOOM_ISSUE; mkdir -p src test
echo "task() { echo $n; }" > src/task-$n.sh
echo ". ./src/task-$n.sh && [ \\"\\$(task)\\" = $n ]" > test/task-$n.test.sh`;
const CHECK = 'for file in test/*.test.sh; do [ ! -e "$file" ] || sh "$file" || exit 1; done';

/** A night of these steps, with a `git` on PATH that counts its starts. */
async function countStarts(steps: string[]): Promise<{ starts: number; proveMs: number }> {
  const bin = scratchFolder();
  const { stdout: git } = await execa("sh", ["-c", "command -v git"]);
  writeFileSync(join(bin, "git"), `#!/bin/sh\nprintf . >> '${bin}/count'\nexec '${git}' "$@"\n`, {
    mode: 0o755,
  });
  await using night = await createNight({
    issues: Object.fromEntries(Array.from({ length: ISSUES }, (_, at) => [at + 1, {}])),
    agent: AGENT,
    repo: { chain: "measured", checks: [CHECK] },
    config: {
      chains: { measured: { steps } },
      limits: { workers: 1, openPullRequests: ISSUES, pollSeconds: 30 },
    },
    env: { PATH: `${bin}:${process.env.PATH}` },
  });
  const runs = await drain(night, ISSUES);
  if (steps.includes("prove") && runs.some(({ proof }) => proof !== "proven"))
    throw new Error("a run was not proven, so prove did less than its whole work");

  const traces = readTraceFile(join(night.stateDir, "trace.db"));
  const timelines = await Promise.all(runs.map(({ id }) => readTimeline(traces, id)));
  const proofs = timelines.flatMap(({ spans }) => spans.filter(({ name }) => name === "prove"));
  return {
    starts: readFileSync(join(bin, "count")).length / ISSUES,
    proveMs: median(proofs.map(({ startedAt, endedAt }) => (endedAt ?? Number.NaN) - startedAt)),
  };
}

export async function measureSteps(): Promise<void> {
  const built = await countStarts(["build"]);
  const tested = await countStarts(["build", "test"]);
  const proven = await countStarts(["build", "test", "prove"]);
  figure("starts of git for each run, passes included", built.starts.toFixed(0));
  figure(
    "prove adds",
    `${proven.proveMs} ms and ${(proven.starts - tested.starts).toFixed(0)} starts of git`,
  );
}
