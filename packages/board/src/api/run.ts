import { describeProof } from "@nightloom/proof";
import type { ReviewResult } from "@nightloom/review";
import { issueOf, type ReviewRecord, type Run } from "@nightloom/runs";
import type { ReviewView, RunDetail } from "../answers.ts";
import type { Reading } from "../source.ts";
import { readCards, webUrl } from "./cards.ts";
import { modelTotal } from "./spend.ts";
import { stepsOf } from "./steps.ts";

const MOST_OTHERS = 20;

export async function readRun(reading: Reading, run: Run): Promise<RunDetail | undefined> {
  const { store, limits } = reading;
  const { id, repo, task, work } = run;
  const issue = issueOf(run);
  const [now, timeline, models, reviews, ofIssue] = await Promise.all([
    store.now(),
    reading.timeline(run),
    store.spend.byModel({ runId: id }),
    Promise.all(work.reviews.map(async (record) => reviewView(record, await reading.review(run, record)))),
    issue ? store.runs.list({ repo, issue, limit: MOST_OTHERS }) : [],
  ]);
  const [card, ...others] = await readCards(reading, [run, ...ofIssue.filter((other) => other.id !== id)]);
  return (
    card && {
      now,
      run: card,
      issueUrl: webUrl(task.source?.url),
      task: task.body,
      chain: task.chain.name,
      risk: task.risk.risk,
      lane: task.declarations.lane?.files,
      head: work.head,
      runSpend: limits.runSpend,
      models: models.map(modelTotal),
      warnings: run.warnings,
      notes: Object.entries(run.notes).flatMap(([step, text]) => (text ? { step, text } : [])),
      steps: stepsOf(timeline, card.state === "running" ? now : undefined),
      log: timeline.log.map(({ seq, at, attributes }) => ({ seq, at, text: String(attributes.text) })),
      checks: work.checks,
      proof: work.proof && {
        result: work.proof.result,
        commit: work.proof.commit,
        lines: describeProof(work.proof),
      },
      reviews,
      others,
    }
  );
}

function reviewView(record: ReviewRecord, result: ReviewResult | undefined): ReviewView {
  const { head, verdict, summary, cost } = record;
  const outline = { head, verdict, summary, cost };
  if (!result) {
    const findings = record.findings.map((claim) => ({ ...claim, authors: [], votes: [] }));
    return { ...outline, findings, degradations: [] };
  }
  const { seats, decidedBy, findings, degradations } = result;
  const modelOf = (author: string): string => seats.find(({ id }) => id === author)?.model ?? author;
  return {
    ...outline,
    chair: decidedBy.kind === "tally" ? undefined : decidedBy.model,
    seats,
    findings: findings.map(({ excerpt: _, ...finding }) => ({
      ...finding,
      status: finding.demoted ? "demoted" : finding.status,
      authors: finding.authors.map(modelOf),
    })),
    degradations: degradations.map(({ message }) => message),
  };
}
