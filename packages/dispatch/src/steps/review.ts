import { join } from "node:path";
import { shortCommit } from "@nightloom/format";
import {
  describePlace,
  describeUnread,
  type ReviewResult,
  readBareCommit,
  readReviewNotes,
  renderForBuilder,
  renderMarkdown,
  reviewChange,
  standingFindings,
  toEarlierFinding,
} from "@nightloom/review";
import { commitsOf, type ReviewRecord, recordedCost, type StepResult, trustedBase } from "@nightloom/runs";
import { paragraphs } from "../text/markdown.ts";
import type { Uses } from "./context.ts";
import { backgroundOf } from "./review-background.ts";

type Context = Uses<"journal" | "repo" | "limits" | "mirror" | "workspace" | "models" | "store" | "signal">;

/** Has the council review the run's head. */
export async function reviewStep(context: Context, { role }: { role: string }): Promise<StepResult> {
  const { journal, repo, limits, mirror, workspace, models, store, signal } = context;
  const { run } = journal;
  const { files, shipped, reviews } = run.work;
  const { base, head } = commitsOf(run);
  if (files.length === 0 || shipped === head) return { kind: "passed" };
  const earlier = reviews.at(-1);
  const { earlierFindings, wrongFindings } = await recallFindings(store, reviews);
  const isNewlyMarked = earlierFindings.length < (earlier?.findings.length ?? 0);
  if (earlier?.head === head && earlier.verdict !== "undecided" && !isNewlyMarked) {
    const reason = "The agent left the council's findings as they were.";
    const feedback = `You changed nothing, so the council's findings stand.\n\n${earlier.feedback}`;
    return { kind: "rejected", by: "review", reason, feedback };
  }

  const roles = (await models.view()).forCouncil(role, run.task);
  if (roles.kind === "wait") return { ...roles, kind: "parked", cause: "outage" };
  for (const warning of roles.warnings) await journal.warn(warning);

  journal.say(`review of ${shortCommit(head)}`);
  const folder = join("reviews", `${reviews.length + 1}-${head.slice(0, 12)}`);
  // A council that knows what the run has left keeps room in it for the verdict.
  const { council } = repo.settings;
  const left = Math.max(0, limits.runSpend - recordedCost(run));
  const result = await reviewChange({
    material: {
      diff: await mirror.diff(base, head),
      task: paragraphs(run.task.title, run.task.body.trim()),
      subject: run.task.title,
      repository: readBareCommit(mirror.folder, head),
      notes: await readReviewNotes((path) => mirror.readFile(trustedBase(run), path)),
      background: backgroundOf(run),
      earlierFindings,
      wrongFindings,
    },
    council: { ...council, maxCost: Math.min(council.maxCost ?? left, left) },
    roles,
    builderModels: run.attempts.flatMap(({ models, discarded }) => (discarded ? [] : models)),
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

/** The last review's findings, less those that a person has marked wrong, and all that are so marked. */
async function recallFindings({ ledger }: Context["store"], reviews: ReviewRecord[]) {
  const found = reviews.flatMap(({ findings, otherFindings = [] }) => [...findings, ...otherFindings]);
  const all = new Map(found.map((finding) => [finding.id, finding]));
  const marks = await ledger.marks([...all.keys()].filter((id) => id !== undefined));
  const isWrong = ({ id = "" }: { id?: string }): boolean => marks.get(id) === false;
  return {
    earlierFindings: (reviews.at(-1)?.findings ?? []).filter((finding) => !isWrong(finding)),
    wrongFindings: [...all.values()].filter(isWrong),
  };
}

/** An outage or the day's budget passes, and the same review then goes on from what it has saved. */
async function delay(context: Context, { undecided }: ReviewResult): Promise<StepResult | undefined> {
  if (undecided?.cause === "outage" || undecided?.cause === "interrupted")
    return { kind: "parked", cause: "outage", reason: undecided.detail, until: undecided.until };
  if (undecided?.cause !== "budget") return undefined;

  const { journal, repo, limits, store } = context;
  const [today, own] = await Promise.all([store.spend.inLastDay(), store.spend.ofRun(journal.run.id)]);
  const dayLeft = limits.dailySpend - today;
  const runLeft = limits.runSpend - own;
  const isDayShort = dayLeft < Math.min(runLeft, repo.settings.council.maxCost ?? dayLeft, limits.dailySpend);
  const until = (await store.now()) + 3_600_000;
  return isDayShort ? { kind: "parked", cause: "daily-budget", reason: undecided.detail, until } : undefined;
}

function conclude({ journal }: Context, result: ReviewResult, folder: string): StepResult {
  const { verdict, summary, unread, cost } = result;
  const findings = standingFindings(result).map(toEarlierFinding);
  for (const { message } of result.degradations) journal.say(message, "warning");
  if (unread.length > 0) journal.say(`not read by any seat: ${describeUnread(unread, 10)}`, "warning");
  for (const finding of findings)
    journal.say(`finding (${finding.severity}) ${describePlace(finding)}: ${finding.title}`);
  journal.say(`verdict: ${verdict}, from ${result.seats.map(({ model }) => model).join(", ") || "no seat"}`);

  const review = {
    head: commitsOf(journal.run).head,
    verdict,
    summary,
    findings,
    otherFindings: result.findings.filter(({ stands }) => !stands).map(toEarlierFinding),
    unread,
    feedback: renderForBuilder(result),
    markdown: renderMarkdown(result),
    folder,
    cost,
  };
  return { kind: "reviewed", review };
}
