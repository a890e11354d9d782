import { actionsOf, issueOf, proofOfHead, type Run, type RunView, stampOf, view } from "@nightloom/runs";
import type { RunCard, RunWord } from "../answers.ts";
import type { Reading } from "../source.ts";
import { actionView, offersFor } from "./offers.ts";

const LONGEST_REASON = 4000;

/** Only a web address may become a link. The local forge's are paths. */
export function webUrl(url: string | undefined): string | undefined {
  return url && /^https?:\/\//i.test(url) ? url : undefined;
}

export function wordOf({ state, cause }: RunView): RunWord {
  return cause === "question" || cause === "approval" ? cause : state;
}

function progressOf({ task, agenda }: Run): RunCard["progress"] {
  const [step] = agenda.todo;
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
    const { id, repo, work, pullRequest, createdAt, updatedAt } = run;
    const shown = view(run, reading.viewpoint);
    const { state, cause, reason, wait, advice, wakeAt } = shown;
    const action = actionsOf(run).at(-1);
    return {
      id,
      repo,
      issue: issueOf(run) ?? 0,
      title: run.task.title,
      state,
      word: wordOf(shown),
      commit: work.head ?? "",
      stamp: stampOf(run),
      offers: offersFor(run, shown),
      action: action && actionView(action),
      cause,
      reason: reason && reason.length > LONGEST_REASON ? `${reason.slice(0, LONGEST_REASON)}…` : reason,
      wait,
      next: advice,
      wakeAt,
      machine: run.host?.machine ?? "",
      branch: work.branch,
      createdAt,
      updatedAt,
      stack: shown.stack?.text,
      pullRequest: pullRequest && {
        number: pullRequest.number,
        url: webUrl(pullRequest.url),
        note: pullRequest.note,
      },
      proof: proofOfHead(work)?.result,
      verdict: work.reviews.at(-1)?.verdict,
      files: work.files.length,
      warnings: run.warnings.length,
      cost: costs.get(id) ?? 0,
      progress: progressOf(run),
    };
  });
}
