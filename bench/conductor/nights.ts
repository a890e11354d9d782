import { rmSync } from "node:fs";
import { createNight, type NightOptions } from "@nightloom/testkit";
import { execa } from "execa";

export type Night = Awaited<ReturnType<typeof createNight>>;

type ShownRun = { id: string; state: string; proof?: string };

export const WORKERS = 2;

/** A night in which pi writes one file for each issue. The model takes `delayMs` for each of its two replies. */
export async function piNight(
  issues: number,
  { repo, config, delayMs = 0 }: NightOptions & { delayMs?: number },
): Promise<Night> {
  const night = await createNight({
    issues: Object.fromEntries(Array.from({ length: issues }, (_, at) => [at + 1, {}])),
    reply({ turn, prompt }) {
      const input = { path: `task-${/Task (\d+)/.exec(prompt)?.[1]}.txt`, content: "Done\n" };
      return turn === 0 ? { toolCalls: [{ name: "write", input }], delayMs } : { text: "Done.", delayMs };
    },
    repo: { chain: "build", ...repo },
    config: { ...config, limits: { workers: WORKERS, openPullRequests: issues, pollSeconds: 30 } },
  });
  return {
    ...night,
    async [Symbol.asyncDispose]() {
      await night.provider.close();
      for (const folder of [night.folder, night.shared, night.env.HOME]) rmSync(folder, { recursive: true });
    },
  };
}

/** Runs the conductor until nothing more can start, and throws unless that many runs are done. */
export async function drain(night: Night, expected: number): Promise<ShownRun[]> {
  const { runs }: { runs: ShownRun[] } = await night.json("run", "--drain");
  if (runs.filter(({ state }) => state === "done").length === expected) return runs;
  throw new Error(`not all ${expected} runs are done: ${JSON.stringify(runs, null, 2)}`);
}

export async function megabytes(folder: string): Promise<string> {
  const { stdout } = await execa("du", ["-sk", folder]);
  return `${(Number.parseInt(stdout, 10) / 1024).toFixed(1)} MB`;
}

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
