// A pull request's text: what the change is now, the evidence for its last commit, and what needs a person's eye.
import { defuse } from "@nightloom/forge";
import { listSome, money, shortCommit } from "@nightloom/format";
import {
  type Attempt,
  type CheckRecord,
  issueOf,
  latestChecks,
  type ReviewRecord,
  type Run,
} from "@nightloom/runs";
import type { FileChange } from "@nightloom/worker";
import type { Repo } from "../site.ts";
import { candidateLines, checkRemark, proofLines } from "./evidence.ts";
import { fillTemplate, untick } from "./fill-template.ts";
import { bullets, code, folded, paragraphs, prose, quoted, section } from "./markdown.ts";

const LONGEST_ACCOUNT = 8000;
/** About half a screen. The rest is folded away. */
const SHOWN_ACCOUNT = 1500;
const SHOWN_LINES = 20;
const SHOWN_FINDINGS = 3;
const SHOWN_FILES = 20;
const LONGEST_SUMMARY = 400;

/** What a person should know of a change beside its evidence. */
export type Cautions = {
  weakenedTests: string[];
  altersChecks: string[];
  outsideLane: string[];
  /** Our other unmerged work that this cannot be merged with. */
  collisions: { branch: string; files: string[] }[];
};

type Report = {
  run: Run;
  repo: Repo;
  changes: FileChange[];
  inspection: Cautions;
  cost: number;
  template?: string | undefined;
  draftReason?: string | undefined;
};

const VERDICTS: Record<ReviewRecord["verdict"], string> = {
  ship: "found it ready to merge",
  fix: "asks for fixes",
  rethink: "doubts the approach",
  undecided: "could not decide",
};

/** The title of a run's commits and pull request: the agent's own, or else the issue's. */
export function titleOf(run: Run, { settings }: Repo): string {
  // A turn's work is committed before its step has ended.
  const name = run.agenda.turn?.ending?.title ?? run.title ?? run.task.title;
  const title = settings.commit.title.replace(/\{(title|issue)\}/g, (_, key) =>
    key === "title" ? name : String(issueOf(run) ?? 0),
  );
  return defuse(title.replace(/\s+/g, " ").slice(0, 240).toWellFormed());
}

export function pullRequestBody(report: Report): string {
  const { run, repo, inspection, template, draftReason } = report;
  const { source } = run.task;
  const reference = repo.tracker.name === repo.name ? `#${issueOf(run)}` : source?.reference;
  const review = run.work.reviews.at(-1);
  const account = paragraphs(run.notes.build, run.notes.prompt, run.notes.document)
    .slice(0, LONGEST_ACCOUNT)
    .toWellFormed();
  const [shown, more] = template ? [account, ""] : splitAtScreen(account);

  // Everything below the first line may quote a model, a file's name or a program's output.
  const rest = paragraphs(
    draftReason && `**This is a draft.**\n\n${quoted(draftReason)}`,
    stackNote(run),
    template ? fillTemplate(template, shown) : untick(prose(shown)),
    folded("More about the change", untick(prose(more))),
    section("Evidence", bullets(evidence(run))),
    section("Needs a look", bullets(cautions(run, inspection))),
    folded("The review in full", review?.markdown),
    folded("Files, models and cost", record(report)),
  );
  // Gitea obeys "Closes" on a merge into any branch, and a stacked change has not reached the base by then.
  return paragraphs(source && `${run.stack ? "Refs" : "Closes"} ${reference}`, defuse(rest));
}

/** It names pull requests and not issues, which may be on another forge. */
function stackNote({ stack }: Run): string | undefined {
  if (!stack) return undefined;
  const below = stack.below.map(({ url, branch }) => (url.startsWith("http") ? url : code(branch)));
  const place = `**This is number ${below.length + 1} in a stack,** and shows only its own change.`;
  return `${place} Review and merge ${below.join(", then ")} first. Nightloom then moves this one onto the base.`;
}

/** Cuts between paragraphs, outside code. */
function splitAtScreen(account: string): [string, string] {
  const parts = account.split("\n\n");
  const fits = (text: string): boolean =>
    text.length <= SHOWN_ACCOUNT && text.split("\n").length <= SHOWN_LINES;
  let end = 1;
  while (end < parts.length && fits(parts.slice(0, end + 1).join("\n\n"))) end++;
  const shown = parts.slice(0, end).join("\n\n");
  if (fits(shown)) return [shown, parts.slice(end).join("\n\n")];
  const start = shown
    .slice(0, SHOWN_ACCOUNT)
    .split("\n", SHOWN_LINES)
    .join("\n")
    .replace(/\s+\S*$/, "");
  return [`${start.toWellFormed()} …`, account];
}

/** One line for each thing that was found out about the commit that is pushed. */
function evidence(run: Run): string[] {
  const { work, task } = run;
  const checks = latestChecks(work.checks, work.head).map(checkLine);
  const review = work.reviews.at(-1);
  return [
    ...(checks.length > 0 ? checks : ["No check has run on it."]),
    ...proofLines(run, code),
    review
      ? reviewLine(review, work.head)
      : `No model has reviewed it: the chain ${code(task.chain.name)} has no review.`,
  ];
}

function reviewLine({ verdict, summary, head }: ReviewRecord, current: string | undefined): string {
  const what =
    head === current ? "A review by other models" : `A review of the earlier commit ${shortCommit(head)}`;
  const line = summary.replace(/\s+/g, " ").trim();
  const words = line.length > LONGEST_SUMMARY ? `${line.slice(0, LONGEST_SUMMARY).toWellFormed()}…` : line;
  return `${what} ${VERDICTS[verdict]}. ${prose(words)}`.trim();
}

export function checkLine(check: CheckRecord): string {
  const { command, passed, head } = check;
  return `${code(command)} ${passed ? "passed" : "failed"} on ${shortCommit(head)}${checkRemark(check, code)}`;
}

function cautions(run: Run, { weakenedTests, altersChecks, outsideLane, collisions }: Cautions): string[] {
  const { leftOut = [] } = run.task;
  const { unread = [], findings = [] } = run.work.reviews.at(-1) ?? {};
  const notRead = unread.map(({ path, reason }) => `${code(path)} (${reason})`);

  return [
    ...(unread.length > 0
      ? [`No reviewer read these, so it never merges by itself: ${listSome(notRead, SHOWN_FILES)}.`]
      : []),
    ...findings
      .slice(0, SHOWN_FINDINGS)
      .map(({ severity, title }) => `The review found (${severity}): ${prose(title.replace(/\s+/g, " "))}`),
    ...weakenedTests.map(
      (test) => `A test was deleted or skipped, so this never merges by itself: ${code(test)}`,
    ),
    ...altersChecks.map(
      (file) => `It alters what the checks run, so it never merges by itself: ${code(file)}`,
    ),
    ...outsideLane.map((path) => `${code(path)} is outside the declared lane.`),
    ...collisions.map(
      ({ branch, files }) =>
        `It conflicts with ${code(branch)} in ${files.map(code).join(", ")}. Once one is merged, a follow-up mends the other.`,
    ),
    ...(leftOut.length > 0 ? [`The agent was not shown ${leftOut.join("; ")}.`] : []),
    ...run.warnings.map((warning) => warning.replace(/\s+/g, " ")),
  ];
}

function record({ run, changes, cost }: Report): string {
  const { chain, risk } = run.task;
  const { base, head, reviews } = run.work;
  const files = changes.map(({ path, added, removed }) => `${code(path)} +${added} −${removed}`);
  const paid = [
    ...run.attempts.map(attemptLine),
    ...reviews.map(
      (review) => `Review of ${shortCommit(review.head)}: ${review.verdict}, ${money(review.cost)}`,
    ),
    `**In all: ${money(cost)}**`,
  ];
  const commits = `Base ${code(base?.ref ?? "")} at ${shortCommit(base?.commit ?? "")}, head ${shortCommit(head ?? "")}.`;
  return paragraphs(
    bullets(files),
    `Chain ${code(chain.name)}, ${risk.risk} risk. ${commits} Run ${code(run.id)}.`,
    bullets([...candidateLines(run.work, code), ...paid]),
    run.firstAccount && `The agent's account of its first version:\n\n${untick(quoted(run.firstAccount))}`,
  );
}

function attemptLine(
  { selector, models, cost, planTokens, candidate }: Attempt,
  at: number,
  all: Attempt[],
): string {
  const others = all.slice(0, at).filter(({ discarded }) => discarded).length;
  const name = candidate ? `Candidate ${candidate}` : `Attempt ${at + 1 - others}`;
  const paid = planTokens
    ? `${planTokens.input} tokens in and ${planTokens.output} out on your own plan`
    : `${models.map(code).join(", ") || "no call through the gateway"}, ${money(cost)}`;
  return `${name} on ${code(selector)}: ${paid}`;
}
