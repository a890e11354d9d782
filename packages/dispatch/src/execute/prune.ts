// Deletes what ended runs have left, so that a year of nights does not fill the disk. Their rows stay.
import { existsSync } from "node:fs";
import { glob, rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { isFinal, type Run } from "@nightloom/runs";
import { type Mirror, pruneLargeFiles, pruneWarmCopies } from "@nightloom/worker";
import { REVIEWS, WORK } from "../cluster/shelf.ts";
import { runPaths, warmFolder } from "../places.ts";
import type { Conductor } from "../site.ts";

const DAY_MS = 24 * 60 * 60_000;

/** Prunes old warm copies, and the runs that ended more than `limits.keepDays` ago. Work that never reached the forge is kept. */
export async function pruneEndedRuns({ site, machine }: Conductor, signal: AbortSignal): Promise<void> {
  await pruneWarmCopies(warmFolder(machine.stateDir));
  const cutoff = site.clock() - site.limits.keepDays * DAY_MS;
  const lightened = new Set<Mirror>();
  for await (const name of glob("runs/*", { cwd: machine.stateDir })) {
    if (signal.aborted) return;
    // Most folders are recent, and their time spares a query.
    if ((await stat(join(machine.stateDir, name))).mtimeMs > cutoff) continue;
    const run = await site.store.runs.get(basename(name));
    if (!run || !isFinal(run) || run.updatedAt > cutoff) continue;
    const { folder, ref, copy, candidateCopy, services } = runPaths(machine.stateDir, run);
    // These are left to `settle`, which rescues the work in them and stops the services.
    if ([copy, candidateCopy, services].some(existsSync)) continue;

    const repo = site.repos.find(({ name }) => name === run.repo);
    const mirror = repo && (await machine.mirror(repo));
    if (mirror && (await isOnForge(run, mirror))) {
      await site.store.shelf.remove(run.id, WORK);
      await mirror.drop(ref);
      lightened.add(mirror);
    }
    await site.store.shelf.remove(run.id, REVIEWS);
    // Last, since the folder is what brings a run here.
    await rm(folder, { recursive: true, force: true });
  }
  // A run that is at work may have stored a file that no commit points to yet.
  for (const mirror of lightened) await pruneLargeFiles(mirror, Math.min(cutoff, Date.now() - DAY_MS));
}

/** Whether the forge has been given all of a run's work, and was not seen to lose it. */
async function isOnForge({ work, status }: Run, mirror: Mirror): Promise<boolean> {
  const { head, pushed, files, candidates } = work;
  if (!head || (files.length === 0 && !candidates)) return true;
  if (!pushed || (status.kind === "done" && status.cause === "branch-deleted")) return false;
  if (head === pushed) return true;
  const isKnown = (await mirror.resolve(head)) && (await mirror.resolve(pushed));
  return Boolean(isKnown) && mirror.isAncestor(head, pushed);
}
