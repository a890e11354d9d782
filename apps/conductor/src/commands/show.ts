import { printable, printJson } from "@nightloom/cli";
import type { Run } from "@nightloom/store";
import { readTimeline } from "@nightloom/tracer";
import { findRun } from "../find-run.ts";
import { findKeptWork, keptDiff } from "../kept-work.ts";
import { readLiveness } from "../liveness.ts";
import { openRecords, type Records } from "../open-records.ts";
import type { Globals } from "../open-site.ts";
import { type RunFacts, runPage } from "../print/run-page.ts";
import { summary } from "../print/runs.ts";
import { recordJson, stepsOf } from "../print/trace.ts";
import { traceReader } from "../read-run.ts";

const MOST_OTHER_RUNS = 20;

export async function show(options: Globals & { diff?: boolean }, name: string): Promise<void> {
  await using records = await openRecords(options);
  const run = await findRun(records, name, options.repo);
  const diff = options.diff ? await keptDiff(records, run) : undefined;

  if (options.json) printJson({ ...factsJson(await readFacts(records, run)), diff });
  else if (diff === undefined) console.log(runPage(await readFacts(records, run)));
  else if (diff === "") console.error(`${run.id} has changed no file.`);
  // A person approves what they read here, so an escape sequence is shown rather than taken out.
  else process.stdout.write(printable(diff.replaceAll("\u001b", "␛").replaceAll("\u009b", "␛[")));
}

async function readFacts({ config, store }: Records, run: Run): Promise<RunFacts> {
  const { id, repo, issue } = run;
  const [{ isAt }, timeline, spend, kept, ofIssue] = await Promise.all([
    readLiveness(config, store),
    readTimeline(traceReader(config, store), id),
    store.spend.byModel({ runId: id }),
    findKeptWork(config.stateDir, run),
    issue > 0 ? store.runs.list({ repo, issue, limit: MOST_OTHER_RUNS }) : [],
  ]);
  const cost = spend.reduce((sum, model) => sum + model.cost, 0);
  const shown = summary(run, cost, isAt(run));
  const otherRuns = ofIssue.map((other) => other.id).filter((other) => other !== id);
  return { run, summary: shown, steps: stepsOf(timeline, shown.state === "running"), spend, kept, otherRuns };
}

function factsJson({ run, summary, steps, spend, kept, otherRuns }: RunFacts) {
  const { task, used, attempts, checks, reviews, notes } = run;
  return {
    ...summary,
    declarations: task.declarations,
    signals: task.risk.signals,
    used,
    attempts,
    checks,
    reviews: reviews.map(({ feedback: _, markdown: __, ...review }) => review),
    notes,
    timeline: steps.map(({ name, status, startedAt, endedAt, events }) => ({
      step: name,
      status,
      startedAt: new Date(startedAt).toISOString(),
      endedAt: endedAt && new Date(endedAt).toISOString(),
      events: events.map(recordJson),
    })),
    spend,
    kept,
    otherRuns,
  };
}
