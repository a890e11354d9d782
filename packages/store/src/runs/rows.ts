import type { NewRun, Run } from "./run.ts";
import type { RunRow } from "./tables.ts";

export function toRun({ data, touched, latest: _, active: __, ...columns }: RunRow): Run {
  return { ...JSON.parse(data), ...columns, touched: JSON.parse(touched) };
}

/** The columns that a run's own fields decide. */
export function toColumns(
  run: NewRun & Partial<Run>,
): Pick<RunRow, "id" | "repo" | "issue" | "state" | "active" | "data"> {
  const { id, repo, issue, state, version, epoch, touched, createdAt, updatedAt, ...rest } = run;
  const live = state === "running" || state === "parked" || state === "blocked";
  const active = live || !run.settled || run.pullRequest?.state === "open";
  return { id, repo, issue, state, active: Number(active), data: JSON.stringify(rest) };
}
