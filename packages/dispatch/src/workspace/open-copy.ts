import { issueOf, type Run } from "@nightloom/runs";
import {
  cacheRoot,
  openWorkingCopy,
  removeWorkingCopy,
  type WorkingCopy,
  type WorkingCopyOptions,
} from "@nightloom/worker";
import { runPaths } from "../places.ts";
import type { Machine, Repo } from "../site.ts";

/** A run on this machine. */
export type RunOnMachine = { machine: Machine; repo: Repo; run: Run; signal?: AbortSignal | undefined };

/** Opens a working copy of a run's repository, confined as its settings say. */
export async function openCopy(here: RunOnMachine, folder: string, commit: string): Promise<WorkingCopy> {
  const options = await sharedOptions(here, folder, commit);
  const own = { NIGHTLOOM_RUN: here.run.id, NIGHTLOOM_ISSUE: String(issueOf(here.run) ?? 0) };
  return openWorkingCopy({ ...options, env: { ...own, ...options.env } });
}

/** A working copy's options, without the variables that name its run. */
export async function sharedOptions(
  { machine, repo, run, signal }: RunOnMachine,
  folder: string,
  commit: string,
): Promise<WorkingCopyOptions> {
  const { sandbox, env, passEnv, testReport } = repo.settings;
  return {
    folder,
    mirror: await machine.mirror(repo),
    commit,
    base: run.work.trunk ?? run.work.base?.commit,
    signal,
    sandbox,
    cache: cacheRoot(machine.stateDir),
    hostEnv: machine.env,
    env,
    passEnv,
    testReport,
    secrets: machine.secrets,
  };
}

/** Removes every working copy of a run. */
export async function removeCopies(stateDir: string, run: Run): Promise<void> {
  const { copy, baseCopy, candidateCopy } = runPaths(stateDir, run);
  await Promise.all([copy, baseCopy, candidateCopy].map(removeWorkingCopy));
}

/** Whether a working copy on this machine is the run's own. In a fleet, it is stale once the run has moved. */
export function wasLastHere({ host }: Run, { place }: Pick<Machine, "place">): boolean {
  return (host?.place ?? place) === place;
}
