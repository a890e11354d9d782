import { isActive, issueOf, type NewRun, type Run, stateOf } from "@nightloom/runs";
import type { RunRow } from "./tables.ts";

/** The `issue` column of a run that has none. The index of one run an issue leaves it out. */
const NO_ISSUE = 0;

export function toRun(row: RunRow): Run {
  const { id, repo, issue, version, epoch, createdAt, updatedAt } = row;
  return {
    ...JSON.parse(row.data),
    id,
    repo,
    subject: issue === NO_ISSUE ? { kind: "task" } : { kind: "issue", number: issue },
    version,
    epoch,
    replaced: row.latest === 0,
    touched: JSON.parse(row.touched),
    createdAt,
    updatedAt,
  };
}

/** The columns that a run's own fields decide. `task` is what the row holds of its task. */
export function toColumns(
  run: NewRun & Partial<Run>,
  task: object,
): Pick<RunRow, "id" | "repo" | "issue" | "state" | "active" | "data"> {
  const { id, repo, subject, version, epoch, replaced, touched, createdAt, updatedAt, ...rest } = run;
  return {
    id,
    repo,
    issue: issueOf(run) ?? NO_ISSUE,
    state: stateOf(run),
    active: Number(isActive(run)),
    data: JSON.stringify({ ...rest, task }),
  };
}
