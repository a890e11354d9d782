import { setTimeout as sleep } from "node:timers/promises";
import { printable, printJson } from "@nightloom/cli";
import { enqueueText, hasEnded, hasFailed, resultText } from "@nightloom/dispatch";
import { type Run, takeLock } from "@nightloom/store";
import { CONDUCTOR_LOCK, readLiveness } from "../liveness.ts";
import { chooseRepo, type Globals, type OpenSite, readConfig, requireRepos } from "../open-site.ts";
import { openWorkplace } from "../open-workplace.ts";
import { progressPrinter } from "../print/progress.ts";
import { runsTable, summarise } from "../print/runs.ts";
import { openQueue, workShift } from "../work-shift.ts";

export async function doTask(
  options: Globals & { chain?: string; verbose?: boolean },
  text: string,
): Promise<void> {
  const config = readConfig(options);
  requireRepos(config);
  await using site = await openWorkplace(config, progressPrinter(options.verbose));
  const queued = await enqueueText(site, chooseRepo(site, options.repo), text, options.chain);

  const { fleet } = await readLiveness(config, site.store);
  const lock = fleet.some(({ retiring }) => !retiring)
    ? undefined
    : await takeLock(config.stateDir, CONDUCTOR_LOCK);
  if (lock?.kind === "taken") await workShift(site, { mode: "once", only: queued.id }).finally(lock.release);
  else {
    const queue = await openQueue(site);
    await queue?.requestPass().finally(queue.close);
    site.report({
      level: "step",
      text: `The running conductor takes it on its next pass, as ${queued.id}. Ctrl-C stops only the waiting.`,
    });
  }
  const run = await whenAtRest(site, queued);

  if (hasFailed(run)) process.exitCode = 1;
  else if (!hasEnded(run)) process.exitCode = 3;
  const summaries = await summarise(site.store, [run], () => false);
  const answer = run.cause === "answered" ? resultText(run) : undefined;
  if (options.json) printJson({ ...summaries[0], answer });
  else console.log(answer ? printable(answer) : runsTable(summaries));
}

/** Waits for the run while there is a conductor to work on it. */
async function whenAtRest({ config, store }: OpenSite, queued: Run): Promise<Run> {
  for (;;) {
    const { running } = await readLiveness(config, store);
    const run = (await store.runs.get(queued.id)) ?? queued;
    if (!running || hasEnded(run) || run.state === "blocked") return run;
    await sleep(500);
  }
}
