import { messageOf } from "@nightloom/format";
import { type HoldRecord, nameOf } from "@nightloom/runs";
import type { Problem } from "../cluster/cluster.ts";
import { updateStatusComment } from "../execute/status-comment.ts";
import type { RepoContext } from "../repo-context.ts";
import { viewAsConductor } from "../viewpoint.ts";
import type { ObservedRun } from "./observe.ts";

type Parts = Omit<RepoContext, "repo"> & { atWork: ReadonlySet<string> };

/** Says on its issue why a run that was interrupted or retried does not go on. */
export async function tellOfHolds(
  parts: Parts,
  runs: ObservedRun[],
  holds: HoldRecord[],
): Promise<Problem[]> {
  // The conductor that such a run names is not at it, and these holds are newer than any row.
  const known = { alive: new Set(["this"]), lastPass: { at: Number.POSITIVE_INFINITY, holds } };
  const names = new Set(holds.map(nameOf));
  const problems: Problem[] = [];
  for (const { run, repo, facts } of runs) {
    const isInterrupted = run.status.kind === "running" && !parts.atWork.has(run.id);
    if (!(isInterrupted || run.retry) || !facts || !names.has(nameOf(run))) continue;
    try {
      await updateStatusComment({ ...parts, repo }, run, viewAsConductor(parts.site, run, known));
    } catch (error) {
      problems.push({ message: `${nameOf(run)}: ${messageOf(error)}` });
    }
  }
  return problems;
}
