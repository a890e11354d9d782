import { join } from "node:path";
import {
  type ReviewResult,
  readReviewNotes,
  renderForBuilder,
  renderMarkdown,
  reviewChange,
  standingFindings,
} from "@nightloom/review";
import type { ReviewRecord } from "@nightloom/store";
import { viewModels } from "../models/view-models.ts";
import type { Outcome } from "../run/outcome.ts";
import type { Sitting } from "../run/sitting.ts";
import { recordedCost, spentBy } from "../run/states.ts";
import { taskText } from "../text/brief.ts";

/** Has the council review the run's head. */
export async function reviewStep(sitting: Sitting, { role }: { role: string }): Promise<Outcome> {
  const { run, repo, site, mirror } = sitting;
  const { base, head } = sitting.commits;
  if (run.files.length === 0 || run.shipped === head) return { kind: "passed" };
  const earlier = run.reviews.at(-1);
  if (earlier?.head === head && earlier.verdict !== "undecided") {
    const feedback = `You changed nothing, so the council's findings stand.\n\n${earlier.feedback}`;
    return {
      kind: "rejected",
      by: "review",
      reason: "The agent left the council's findings as they were.",
      feedback,
    };
  }

  const models = (await viewModels(site))(repo);
  const roles = models.forCouncil(role, run.task);
  if (roles.kind === "wait") return { ...roles, kind: "parked", cause: "outage" };
  for (const warning of roles.warnings) await sitting.warn(warning);

  sitting.say(`review of ${head.slice(0, 8)}`);
  const folder = join("reviews", `${run.reviews.length + 1}-${head.slice(0, 12)}`);
  // A council that knows what the run has left keeps room in it for the verdict.
  const { council } = repo.settings;
  const left = Math.max(0, site.limits.runSpend - recordedCost(run));
  const result = await reviewChange({
    material: {
      diff: await mirror.diff(base, head),
      task: taskText(run.task),
      subject: run.task.title,
      readFile: (path) => mirror.readFile(head, path),
      notes: await readReviewNotes((path) => mirror.readFile(base, path)),
      earlierFindings: earlier?.findings,
    },
    council: { ...council, maxCost: Math.min(council.maxCost ?? left, left) },
    roles,
    builderModels: run.attempts.flatMap((attempt) => attempt.models),
    gateway: site.gateway,
    grant: sitting.grantOptions,
    store: site.store,
    folder: join(sitting.places.folder, folder),
    signal: sitting.signal,
  });
  sitting.signal.throwIfAborted();
  if (result.undecided) await sitting.throwIfExcused();
  return (await delay(sitting, result)) ?? conclude(sitting, result, folder);
}

/** An outage or the day's budget passes, and the same review then goes on from what it has saved. */
async function delay(
  { site, run, repo }: Sitting,
  { undecided }: ReviewResult,
): Promise<Outcome | undefined> {
  if (undecided?.cause === "outage" || undecided?.cause === "interrupted")
    return { kind: "parked", cause: "outage", reason: undecided.detail, until: undecided.until };
  if (undecided?.cause !== "budget") return undefined;
  const [today, own] = await Promise.all([site.store.spend.inLastDay(), spentBy(site, run)]);
  const dayLeft = site.limits.dailySpend - today;
  const dayIsShort =
    dayLeft <
    Math.min(site.limits.runSpend - own, repo.settings.council.maxCost ?? dayLeft, site.limits.dailySpend);
  const until = (await site.store.now()) + 3_600_000;
  return dayIsShort ? { kind: "parked", cause: "daily-budget", reason: undecided.detail, until } : undefined;
}

function conclude(sitting: Sitting, result: ReviewResult, folder: string): Outcome {
  const { head } = sitting.commits;
  const { verdict, summary, cost } = result;
  const findings = standingFindings(result).map(({ file, line, severity, title, evidence }) => ({
    file,
    line,
    severity,
    title,
    evidence,
  }));
  const feedback = renderForBuilder(result);
  const record: ReviewRecord = {
    head,
    verdict,
    summary,
    findings,
    feedback,
    markdown: renderMarkdown(result),
    folder,
    cost,
  };
  const change = {
    reviews: [...sitting.run.reviews, record],
    shipped: verdict === "ship" ? head : undefined,
  };

  for (const { message } of result.degradations) sitting.say(message, "warning");
  for (const { file, line, severity, title } of findings)
    sitting.say(`finding (${severity}) ${file}:${line}: ${title}`);
  sitting.say(`verdict: ${verdict}, from ${result.seats.map(({ model }) => model).join(", ") || "no seat"}`);
  if (verdict === "ship" || verdict === "undecided") return { kind: "passed", change };
  return { kind: "rejected", by: "review", reason: `The council sent it back: ${summary}`, feedback, change };
}
