import { glob } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { removeWorkingCopy } from "@nightloom/worker";
import { placesOf } from "../places.ts";
import { hasEnded } from "../run/states.ts";
import type { Workplace } from "../site.ts";

/** Deletes this machine's working copies of runs that have moved to another, or were ended from another. */
export async function sweepCopies(
  { stateDir, store, place }: Workplace,
  isHeld: (id: string) => boolean,
): Promise<void> {
  for await (const folder of glob("runs/*/copy", { cwd: stateDir })) {
    const id = basename(dirname(folder));
    const run = isHeld(id) ? undefined : await store.runs.get(id);
    if (!run || ((run.place ?? place) === place && !(hasEnded(run) && run.settled))) continue;
    const { copy, baseCopy } = placesOf(stateDir, run);
    await Promise.all([copy, baseCopy].map(removeWorkingCopy));
  }
}
