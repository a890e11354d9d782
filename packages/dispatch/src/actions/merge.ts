// A person's merge. It needs none of the evidence that `merge: auto` asks for, but the forge's rules all hold.

import { isOwnBranch, type PullRequest } from "@nightloom/forge";
import { shortCommit } from "@nightloom/format";
import type { Run } from "@nightloom/runs";
import type { Controls } from "@nightloom/store";
import { IN_QUEUE } from "../follow/queued-or-refused.ts";
import { readBranch } from "../follow/read-branch.ts";
import type { RepoContext } from "../repo-context.ts";
import { type Carried, done, refused } from "./outcomes.ts";

/** Why a run must not be merged into `base` now, whatever the forge would say. */
export function whyNotMerged(run: Run, base: string, paused: Controls["paused"]): string | undefined {
  if (paused.all || paused.repos.includes(run.repo))
    return "Work is paused, so nothing is merged. Resume it first.";
  if (isOwnBranch(base))
    return `It is stacked on ${base}. Merge that first; this one then moves onto the base.`;
  const known = run.work.base?.ref;
  if (base !== known) return `It now points at ${base}, not ${known}. Look at the change again.`;
  return undefined;
}

/** Merges `commit`, which is the pull request's head. */
export async function mergeForPerson(
  { site, machine, lease, repo }: RepoContext,
  { run, pull, commit }: { run: Run; pull: PullRequest; commit: string },
): Promise<Carried> {
  const obstacle = whyNotMerged(run, pull.base, await site.store.controls.get("paused"));
  if (obstacle) return refused(obstacle);

  // A forge would merge the commits that the base has dropped too, and the person was not shown those.
  const mirror = await machine.mirror(repo);
  await mirror.fetch();
  const branch = await readBranch({ repo, mirror }, run, pull, site.clock());
  if (!branch || branch.holdsDropped || branch.base.relation === "stale")
    return refused(`Its history no longer fits ${pull.base}. Merge it once it has been made again.`);

  const how = { commit, method: repo.settings.mergeMethod };
  const outcome = await lease.write(repo.forge, (forge) => forge.merge(pull, how));
  switch (outcome.kind) {
    case "refused":
      return refused(`The forge did not merge it: ${outcome.detail}`);
    case "queued":
      return done(IN_QUEUE, {
        kind: "merge-tried",
        attempt: { kind: "queued", head: commit },
        note: IN_QUEUE,
      });
    case "merged":
      return done(mergedInto(pull.base, commit), { kind: "pull-request-ended", state: "merged" });
  }
}

export const mergedInto = (base: string, commit: string): string =>
  `Merged ${shortCommit(commit)} into ${base}.`;
