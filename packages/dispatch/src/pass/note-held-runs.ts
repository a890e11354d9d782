import { messageOf } from "@nightloom/format";
import { type HeldRuns, type HoldRecord, nameOf } from "@nightloom/runs";
import type { Problem } from "../cluster/cluster.ts";
import { updateStatusComment } from "../execute/status-comment.ts";
import type { RepoContext } from "../repo-context.ts";
import { viewAsConductor } from "../viewpoint.ts";
import type { ObservedRun } from "./observe.ts";

type Parts = Omit<RepoContext, "repo"> & { atWork: ReadonlySet<string> };

/** Notes the runs that a pass holds. One that was interrupted or retried says so on its issue, once for each reason. */
export async function noteHeldRuns(
  parts: Parts,
  runs: ObservedRun[],
  holds: HoldRecord[],
  earlier: HeldRuns,
): Promise<{ heldRuns: HeldRuns; problems: Problem[] }> {
  const byName = new Map(holds.map((hold) => [nameOf(hold), hold]));
  const heldRuns: HeldRuns = {};
  const problems: Problem[] = [];
  for (const { run, repo, facts } of runs) {
    const { id, version } = run;
    const hold = byName.get(nameOf(run));
    if (!hold) continue;
    const noted = earlier[id]?.version === version ? earlier[id] : { version };
    heldRuns[id] = noted;
    // Not the detail, whose sums may differ at each pass.
    const told = JSON.stringify([hold.reason, hold.holder]);
    const isInterrupted = run.status.kind === "running" && !parts.atWork.has(id);
    if (!facts || !(isInterrupted || run.retry) || noted.told === told) continue;

    // The conductor that such a run names is not at it.
    const known = { alive: new Set(["this"]), lastPass: { holds, heldRuns } };
    try {
      await updateStatusComment({ ...parts, repo }, run, viewAsConductor(parts.site, run, known));
      heldRuns[id] = { version, told };
    } catch (error) {
      problems.push({ message: `${nameOf(run)}: ${messageOf(error)}` });
    }
  }
  return { heldRuns, problems };
}
