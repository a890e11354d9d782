import { nameOf, type Run } from "@nightloom/runs";
import type { Reading } from "../source.ts";

type Issue = { repo: string; issue: number };

/** The latest run of each of these issues that has one, by `nameOf`. */
export async function latestRuns({ store }: Reading, issues: Issue[]): Promise<Map<string, Run>> {
  const byRepo = Map.groupBy(issues, ({ repo }) => repo);
  const found = await Promise.all(
    [...byRepo].map(([repo, own]) => store.runs.latest(repo, [...new Set(own.map(({ issue }) => issue))])),
  );
  return new Map(found.flat().map((run) => [nameOf(run), run]));
}
