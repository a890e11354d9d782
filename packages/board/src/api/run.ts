import { actionsOf, issueOf, type Run, view } from "@nightloom/runs";
import type { RunDetail } from "../answers.ts";
import type { Reading } from "../source.ts";
import { readCards, webUrl } from "./cards.ts";
import { actionView } from "./offers.ts";
import { readReviews } from "./reviews.ts";
import { modelTotal, wholeCost } from "./spend.ts";
import { stepViews } from "./steps.ts";

const MOST_OTHERS = 20;

export async function readRun(reading: Reading, run: Run): Promise<RunDetail | undefined> {
  const { store, limits, words } = reading;
  const { id, repo, task, work } = run;
  const issue = issueOf(run);
  const [now, timeline, models, reviews, ofIssue, costs] = await Promise.all([
    store.now(),
    reading.timeline(run),
    store.spend.byModel({ runId: id }),
    readReviews(reading, run),
    issue ? store.runs.list({ repo, issue, limit: MOST_OTHERS }) : [],
    store.spend.ofIssues(issue ? [issue] : []),
  ]);
  const [card, ...others] = await readCards(reading, [run, ...ofIssue.filter((other) => other.id !== id)]);
  return (
    card && {
      now,
      // A list cuts a long question. Here it is answered, so it must be whole.
      run: { ...card, reason: view(run, reading.viewpoint).reason },
      issueUrl: webUrl(task.source?.url),
      task: task.body,
      chain: task.chain.name,
      risk: task.risk.risk,
      lane: task.declarations.lane?.files,
      head: work.head,
      base: work.base?.ref,
      runSpend: limits.runSpend,
      models: models.map(modelTotal),
      issueCost: issue ? wholeCost(costs, { repo, issue }) : undefined,
      warnings: run.warnings,
      notes: Object.entries(run.notes).flatMap(([step, text]) => (text ? { step, text } : [])),
      steps: stepViews(timeline, card.state === "running" ? now : undefined),
      log: timeline.log.map(({ seq, at, attributes }) => ({ seq, at, text: String(attributes.text) })),
      checks: work.checks.map((check) => ({ ...check, remark: words.check(check) || undefined })),
      proof: { result: card.proof, lines: words.proof(run) },
      candidates: words.candidates(run),
      reviews,
      actions: actionsOf(run).map(actionView),
      others,
    }
  );
}
