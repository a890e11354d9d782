import type { Run } from "@nightloom/store";
import type { Reading } from "../source.ts";

type Issue = { repo: string; issue: number };

export const keyOf = ({ repo, issue }: Issue): string => `${repo}#${issue}`;

/** The latest run of each of these issues that has one, by `keyOf`. */
export async function latestRuns({ store }: Reading, issues: Issue[]): Promise<Map<string, Run>> {
  const byRepo = Map.groupBy(issues, ({ repo }) => repo);
  const found = await Promise.all(
    [...byRepo].map(([repo, own]) => store.runs.latest(repo, [...new Set(own.map(({ issue }) => issue))])),
  );
  return new Map(found.flat().map((run) => [keyOf(run), run]));
}
