import type { Run } from "@nightloom/store";
import type { RunCard, ShownState } from "../answers.ts";
import type { Reading } from "../source.ts";

const LONGEST_REASON = 4000;

/** A run whose process is dead is never shown as working. */
export function shownState(run: Run, { isAlive }: Pick<Reading, "isAlive">): ShownState {
  const { state, pullRequest } = run;
  if (state === "running" && !run.machine) return "queued";
  if (state === "running") return isAlive(run) ? state : "interrupted";
  if (!pullRequest) return state;
  if (pullRequest.state !== "open") return pullRequest.state;
  return state === "done" ? "ready" : state;
}

/** Only a web address may become a link. The local forge's are paths. */
export function webUrl(url: string | undefined): string | undefined {
  return url && /^https?:\/\//i.test(url) ? url : undefined;
}

function progressOf({ task, todo: [step] }: Run): RunCard["progress"] {
  const steps = ["prepare", ...task.chain.steps.map(({ kind }) => kind), "deliver"];
  if (!step) return { steps, at: steps.length };
  if (step.kind === "deliver") return { steps, at: steps.length - 1 };
  // A follow-up's merge, or its mending in a chain that builds nothing, is no step of the chain.
  const at = "at" in step && steps[step.at + 1] === step.kind ? step.at + 1 : 0;
  return { steps: steps.with(at, step.kind), at };
}

/** Describes runs, in the order given, with their exact cost. */
export async function readCards(reading: Reading, runs: Run[]): Promise<RunCard[]> {
  const costs = await reading.store.spend.byRun(runs.map(({ id }) => id));
  return runs.map((run) => {
    const { id, repo, issue, cause, reason, wakeAt, machine, branch, pullRequest, createdAt, updatedAt } =
      run;
    return {
      ...{ id, repo, issue, cause, wakeAt, machine, branch, createdAt, updatedAt },
      title: run.task.title,
      state: shownState(run, reading),
      reason: reason && reason.length > LONGEST_REASON ? `${reason.slice(0, LONGEST_REASON)}…` : reason,
      next: run.retry ? undefined : reading.wayOut(run),
      pullRequest: pullRequest && {
        number: pullRequest.number,
        url: webUrl(pullRequest.url),
        note: pullRequest.note,
      },
      verdict: run.reviews.at(-1)?.verdict,
      files: run.files.length,
      warnings: run.warnings.length,
      cost: costs.get(id) ?? 0,
      progress: progressOf(run),
    };
  });
}
