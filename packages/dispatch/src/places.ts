import { join } from "node:path";

/** Where a run's files are, in the state folder. */
export function runPaths(stateDir: string, run: { id: string; repo: string }) {
  const folder = join(stateDir, "runs", run.id);
  return {
    folder,
    log: join(folder, "agent.log"),
    copy: join(folder, "copy"),
    candidateCopy: join(folder, "candidate"),
    baseCopy: join(folder, "base"),
    /** Is there from the start of `before` to the end of `after`. */
    services: join(folder, "services"),
    mirror: mirrorFolder(stateDir, run.repo),
    /** The ref in the mirror that keeps the run's work. */
    ref: `refs/nightloom/runs/${run.id}`,
  };
}

/** Where the results of `setup` are kept, for runs to start from. */
export function warmFolder(stateDir: string): string {
  return join(stateDir, "warm");
}

/** Where the conductor keeps its own bare copy of a repository. */
export function mirrorFolder(stateDir: string, repo: string): string {
  return join(stateDir, "mirrors", `${repo}.git`);
}
