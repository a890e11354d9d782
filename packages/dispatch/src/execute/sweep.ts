import { glob } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { isAdmitted, isUnfinished } from "@nightloom/runs";
import type { Conductor } from "../site.ts";
import { removeCopies, wasLastHere } from "../workspace/open-copy.ts";
import { owesAfter, stopLeftServices } from "../workspace/services.ts";

/** Clears away what this machine has of runs that have moved to another, or were ended from another. */
export async function sweepCopies(
  { site, machine, output }: Conductor,
  isHeld: (id: string) => boolean,
): Promise<void> {
  for await (const folder of glob("runs/*/copy", { cwd: machine.stateDir })) {
    const id = basename(dirname(folder));
    const run = isHeld(id) ? undefined : await site.store.runs.get(id);
    if (!run || (wasLastHere(run, machine) && (isUnfinished(run) || !run.settled))) continue;

    const repo = site.repos.find(({ name }) => name === run.repo);
    if (repo && owesAfter({ machine, repo, run })) {
      // The commands may also stop what the run is using on the other machine.
      if (isAdmitted(run)) continue;
      // Its head may be on no machine any more, but its base is on the forge.
      await (await machine.mirror(repo)).fetch();
      await stopLeftServices({ machine, repo, run, limits: site.limits }, run.work.base?.commit, output);
    }
    await removeCopies(machine.stateDir, run);
  }
}
