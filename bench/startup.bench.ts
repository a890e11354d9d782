// How long the bins take to start, against a Node that does nothing. Turns alternate, so that load hits all alike.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { binPath, scratchFolder, scrubbedEnv, writeFiles } from "@nightloom/testkit";
import { figure, target } from "./report.ts";

const ROUNDS = 21;
const folder = writeFiles(scratchFolder(), { "pool.txt": "ollama/qwen3:8b\n" });

const BINS = ["pool", "conductor", "council"] as const;
const starts = [
  { name: "bare Node", args: ["-e", "0"] },
  ...BINS.map((bin) => ({ name: `${bin} --help`, args: [binPath(bin), "--help"] })),
  { name: "pool status", args: [binPath("pool"), "status"] },
  { name: "conductor status", args: [binPath("conductor"), "status"] },
].map((start) => ({ ...start, times: [] as number[] }));

for (let round = 0; round < ROUNDS; round++) {
  for (const { name, args, times } of starts) {
    const began = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, { cwd: folder, env: scrubbedEnv(folder) });
    times.push(performance.now() - began);
    if (status !== 0) throw new Error(`${name} failed: ${stderr}`);
  }
}
rmSync(folder, { recursive: true });

const median = (times: number[] = []): number => times.toSorted((a, b) => a - b)[ROUNDS >> 1] ?? Number.NaN;
for (const { name, times } of starts) {
  figure(`${name}, median of ${ROUNDS}`, `${Math.round(median(times))} ms`);
  if (name.endsWith("--help"))
    target(`${name} over bare Node`, median(times) / median(starts[0]?.times), { atMost: 2 });
}
