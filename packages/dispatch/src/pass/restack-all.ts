// Brings the stacked runs that nobody is at up to date with the pull requests under them.
import { messageOf } from "@nightloom/format";
import { isAdmitted, isUnfinished, jobOf, nameOf, type Run } from "@nightloom/runs";
import { eventApplier } from "../apply-event.ts";
import type { Problem } from "../cluster/cluster.ts";
import type { Lease } from "../lease.ts";
import type { Conductor, Repo } from "../site.ts";
import { restack } from "../stack/restack.ts";
import type { Observation, ObservedRun } from "./observe.ts";

type Parts = Conductor & { lease: Lease; atWork: ReadonlySet<string> };

const heightOf = ({ run }: ObservedRun): number => run.stack?.below.length ?? 0;

/** Goes from the bottom up, so that each run sees what has become of those under it. */
export async function restackAll(
  parts: Parts,
  seen: Observation,
): Promise<{ runs: ObservedRun[]; problems: Problem[] }> {
  const stacked = seen.runs.filter(({ run, facts }) => {
    const isUnmerged = isUnfinished(run) || run.pullRequest?.state === "open";
    return run.stack && facts && isUnmerged && !isAdmitted(run) && !parts.atWork.has(run.id);
  });
  const fetches = new Map<Repo, Promise<void>>();
  const changed = new Map<string, Run>();
  const problems: Problem[] = [];
  for (const { run, repo } of stacked.sort((a, b) => heightOf(a) - heightOf(b))) {
    try {
      if (!fetches.has(repo)) fetches.set(repo, (await parts.machine.mirror(repo)).fetch());
      await fetches.get(repo);
      changed.set(run.id, await restackOne(parts, seen, repo, run));
    } catch (error) {
      problems.push({ message: `${nameOf(run)}: ${messageOf(error)}` });
    }
  }
  const runs = seen.runs.map((entry) => ({ ...entry, run: changed.get(entry.run.id) ?? entry.run }));
  return { runs, problems };
}

async function restackOne(parts: Parts, seen: Observation, repo: Repo, run: Run): Promise<Run> {
  const { site, machine, output, lease } = parts;
  const { branch } = run.work;
  const listed = seen.pulls.get(repo)?.find((pull) => pull.branch === branch);
  const pull = run.pullRequest && (listed ?? (await repo.forge.findPullRequest(branch)));
  const mirror = await machine.mirror(repo);
  const event = await restack({ repo, mirror, lease, store: site.store }, run, pull);
  if (!event) return run;

  const apply = eventApplier(site, lease);
  const say = (text: string): void => output.report({ ...jobOf(run), level: "step", text });
  if (event.kind === "restacked") {
    if (event.onto) say(`leaves its stack, and moves onto ${event.onto.ref}`);
    return (await apply(run, event)) ?? run;
  }
  say(event.warning ?? "was merged with the pull request under it");
  const warnings = event.warning ? [{ kind: "warned", text: event.warning } as const] : [];
  return (await apply(run, ...warnings, event)) ?? run;
}
