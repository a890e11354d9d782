import { describe, issueOf, isUnfinished, type Run, type RunView, view } from "@nightloom/runs";
import { readTimeline, type Timeline } from "@nightloom/tracer";
import { findKeptWork, type KeptWork } from "./kept-work.ts";
import { readLiveness } from "./liveness.ts";
import { traceReader } from "./read-run.ts";
import type { Records } from "./records.ts";
import type { ModelSpend } from "./report.ts";
import { type RunSummary, summaryOf } from "./summary.ts";

/** All that `conductor show` tells of a run. */
export type RunDetails = {
  run: Run;
  shown: RunView;
  summary: RunSummary;
  timeline: Timeline;
  spend: ModelSpend[];
  kept: KeptWork | undefined;
  /** The ids of the same issue's other runs. */
  otherRuns: string[];
};

const MOST_OTHER_RUNS = 20;

export async function readDetails(records: Records, run: Run): Promise<RunDetails> {
  const { store, stateDir } = records;
  const issue = issueOf(run);
  const [{ viewpoint }, timeline, spend, kept, ofIssue] = await Promise.all([
    readLiveness(records),
    readTimeline(traceReader(records), run.id),
    store.spend.byModel({ runId: run.id }),
    findKeptWork(stateDir, run),
    issue === undefined ? [] : store.runs.list({ repo: run.repo, issue, limit: MOST_OTHER_RUNS }),
  ]);
  const cost = spend.reduce((sum, model) => sum + model.cost, 0);
  const otherRuns = ofIssue.map(({ id }) => id).filter((id) => id !== run.id);
  const summary = summaryOf(run, cost, viewpoint);
  return { run, shown: view(run, viewpoint), summary, timeline, spend, kept, otherRuns };
}

/** Why nothing more will happen to a run until a person acts. Gives nothing while it can go on by itself. */
export async function whyAtRest(records: Records, id: string): Promise<string | undefined> {
  // In this order, a run that ends just before its conductor exits is seen to have ended.
  const { running, viewpoint } = await readLiveness(records);
  const run = await records.store.runs.get(id);
  if (run && (!isUnfinished(run) || run.status.kind === "blocked")) {
    const shown = view(run, viewpoint);
    return `${id} is at rest: ${describe(run, shown).split("\n")[0]} ${shown.advice ?? ""}`;
  }
  return running ? undefined : `No conductor is running. ${id} goes on with "conductor run".`;
}
