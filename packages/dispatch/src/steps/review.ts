import { join } from "node:path";
import {
  type ReviewResult,
  readReviewNotes,
  renderForBuilder,
  renderMarkdown,
  reviewChange,
  standingFindings,
} from "@nightloom/review";
import { commitsOf, recordedCost, type StepResult } from "@nightloom/runs";
import { taskText } from "../text/brief.ts";
import type { Uses } from "./context.ts";

type Context = Uses<"journal" | "repo" | "limits" | "mirror" | "workspace" | "models" | "store" | "signal">;

/** Has the council review the run's head. */
export async function reviewStep(context: Context, { role }: { role: string }): Promise<StepResult> {
  const { journal, repo, limits, mirror, workspace, models, store, signal } = context;
  const { run } = journal;
  const { files, shipped, reviews } = run.work;
  const { base, head } = commitsOf(run);
  if (files.length === 0 || shipped === head) return { kind: "passed" };
  const earlier = reviews.at(-1);
  if (earlier?.head === head && earlier.verdict !== "undecided") {
    const reason = "The agent left the council's findings as they were.";
    const feedback = `You changed nothing, so the council's findings stand.\n\n${earlier.feedback}`;
    return { kind: "rejected", by: "review", reason, feedback };
  }

  const roles = (await models.view()).forCouncil(role, run.task);
  if (roles.kind === "wait") return { ...roles, kind: "parked", cause: "outage" };
  for (const warning of roles.warnings) await journal.warn(warning);

  journal.say(`review of ${head.slice(0, 8)}`);
  const folder = join("reviews", `${reviews.length + 1}-${head.slice(0, 12)}`);
  // A council that knows what the run has left keeps room in it for the verdict.
  const { council } = repo.settings;
  const left = Math.max(0, limits.runSpend - recordedCost(run));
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
    gateway: models.gateway,
    grant: models.grantOptions(),
    store,
    folder: join(workspace.places.folder, folder),
    signal,
  });
  signal.throwIfAborted();
  if (result.undecided) await workspace.throwIfMachineFault();
  return (await delay(context, result)) ?? conclude(context, result, folder);
}

/** An outage or the day's budget passes, and the same review then goes on from what it has saved. */
async function delay(context: Context, { undecided }: ReviewResult): Promise<StepResult | undefined> {
  if (undecided?.cause === "outage" || undecided?.cause === "interrupted")
    return { kind: "parked", cause: "outage", reason: undecided.detail, until: undecided.until };
  if (undecided?.cause !== "budget") return undefined;

  const { journal, repo, limits, store } = context;
  const { id } = journal.run;
  const [today, own] = await Promise.all([store.spend.inLastDay(), store.spend.byRun([id])]);
  const dayLeft = limits.dailySpend - today;
  const runLeft = limits.runSpend - (own.get(id) ?? 0);
  const isDayShort = dayLeft < Math.min(runLeft, repo.settings.council.maxCost ?? dayLeft, limits.dailySpend);
  const until = (await store.now()) + 3_600_000;
  return isDayShort ? { kind: "parked", cause: "daily-budget", reason: undecided.detail, until } : undefined;
}

function conclude({ journal }: Context, result: ReviewResult, folder: string): StepResult {
  const { verdict, summary, cost } = result;
  const findings = standingFindings(result).map(({ file, line, severity, title, evidence }) => ({
    file,
    line,
    severity,
    title,
    evidence,
  }));
  for (const { message } of result.degradations) journal.say(message, "warning");
  for (const { file, line, severity, title } of findings)
    journal.say(`finding (${severity}) ${file}:${line}: ${title}`);
  journal.say(`verdict: ${verdict}, from ${result.seats.map(({ model }) => model).join(", ") || "no seat"}`);

  const review = {
    head: commitsOf(journal.run).head,
    verdict,
    summary,
    findings,
    feedback: renderForBuilder(result),
    markdown: renderMarkdown(result),
    folder,
    cost,
  };
  return { kind: "reviewed", review };
}
