import {
  issueOf,
  nameOf,
  proofOfHead,
  type Run,
  type ShownState,
  type Viewpoint,
  view,
} from "@nightloom/runs";
import type { Store } from "@nightloom/store";

/** The command line's `state` says nothing of a pull request, which has a field of its own. */
const BROADER: Partial<Record<ShownState, ShownState>> = {
  queued: "running",
  ready: "done",
  merged: "done",
  closed: "done",
};

export type RunSummary = ReturnType<typeof summaryOf>;

/** A run as `--json` gives it. */
export function summaryOf(run: Run, cost: number, viewpoint: Viewpoint) {
  const { id, repo, work, pullRequest, task, warnings } = run;
  const { state, cause, reason, wait, advice, attention, step, wakeAt, stack } = view(run, viewpoint);
  return {
    id,
    name: nameOf(run),
    repo,
    issue: issueOf(run) ?? 0,
    title: task.title,
    state: BROADER[state] ?? state,
    attention,
    step,
    cause,
    reason,
    wait,
    next: advice,
    wakeAt: wakeAt ? new Date(wakeAt).toISOString() : undefined,
    branch: work.branch,
    base: work.base,
    head: work.head,
    pullRequest: pullRequest && {
      number: pullRequest.number,
      url: pullRequest.url,
      state: pullRequest.state,
      note: pullRequest.note,
    },
    stack,
    chain: task.chain.name,
    risk: task.risk.risk,
    proof: work.proof && (proofOfHead(work)?.result ?? "unproven"),
    verdict: work.reviews.at(-1)?.verdict,
    attempts: run.attempts.filter(({ discarded }) => !discarded).length,
    models: [...new Set(run.attempts.flatMap(({ models }) => models))],
    cost,
    machine: run.host?.machine ?? "",
    warnings,
    startedAt: new Date(run.createdAt).toISOString(),
    updatedAt: new Date(run.updatedAt).toISOString(),
  };
}

/** Runs by repository and issue, with their exact cost. */
export async function summarise({ spend }: Store, runs: Run[], viewpoint: Viewpoint): Promise<RunSummary[]> {
  const costs = await spend.byRun(runs.map(({ id }) => id));
  const ordered = runs.toSorted(
    (a, b) =>
      a.repo.localeCompare(b.repo) || (issueOf(a) ?? 0) - (issueOf(b) ?? 0) || a.createdAt - b.createdAt,
  );
  return ordered.map((run) => summaryOf(run, costs.get(run.id) ?? 0, viewpoint));
}
