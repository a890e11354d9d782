import { defuse } from "@nightloom/forge";
import { money } from "@nightloom/format";
import { type Attempt, type CheckRecord, issueOf, type Run } from "@nightloom/runs";
import type { FileChange } from "@nightloom/worker";
import type { Repo } from "../site.ts";
import { candidateLines, checkRemark, proofLines } from "./evidence.ts";
import { bullets, code, paragraphs, quoted, section } from "./markdown.ts";

const LONGEST_ACCOUNT = 8000;

/** What a person should know of a change beside its evidence. */
export type Cautions = {
  weakenedTests: string[];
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
  draftReason?: string | undefined;
};

/** The title of a run's commits and pull request. */
export function titleOf(run: Run, { settings }: Repo): string {
  const title = settings.commit.title.replace(/\{(title|issue)\}/g, (_, key) =>
    key === "title" ? run.task.title : String(issueOf(run) ?? 0),
  );
  return defuse(title.replace(/\s+/g, " ").slice(0, 240).toWellFormed());
}

export function pullRequestBody({ run, repo, changes, inspection, cost, draftReason }: Report): string {
  const { source, chain, risk } = run.task;
  const reference = repo.tracker.name === repo.name ? `#${issueOf(run)}` : source?.reference;
  const account = paragraphs(run.notes.build, run.notes.prompt, run.notes.document).slice(0, LONGEST_ACCOUNT);
  const review = run.work.reviews.at(-1);
  const files = changes.map(({ path, added, removed }) => `${code(path)} +${added} −${removed}`);
  const attempts = run.attempts.map(attemptLine);
  const reviews = run.work.reviews.map(
    ({ head, verdict, cost }) => `Review of ${head.slice(0, 8)}: ${verdict}, ${money(cost)}`,
  );

  // Everything below the first line may quote a model, a file's name or a program's output.
  const rest = paragraphs(
    draftReason && `**This is a draft.**\n\n${quoted(draftReason)}`,
    section("What changed", paragraphs(account && quoted(account), bullets(files))),
    section("Needs a look", bullets(cautions(run, inspection))),
    section("Proof", bullets(proofLines(run, code))),
    section("Candidates", bullets(candidateLines(run.work, code))),
    section("Checks", bullets(run.work.checks.map(checkLine)) || "None ran."),
    review
      ? paragraphs(review.markdown, `That verdict is about ${review.head.slice(0, 8)}.`)
      : section("Review", `None: the chain ${code(chain.name)} has no review.`),
    section("Models and cost", bullets([...attempts, ...reviews, `**In all: ${money(cost)}**`])),
    `Chain ${code(chain.name)}, ${risk.risk} risk. Base ${code(run.work.base?.ref ?? "")} at ${run.work.base?.commit.slice(0, 8)}, head ${run.work.head?.slice(0, 8)}. Run ${code(run.id)}.`,
  );
  return paragraphs(source && `Closes ${reference}`, defuse(rest));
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

export function checkLine(check: CheckRecord): string {
  const { command, passed, head } = check;
  return `${code(command)} ${passed ? "passed" : "failed"} on ${head.slice(0, 8)}${checkRemark(check, code)}`;
}

function cautions(run: Run, { weakenedTests, outsideLane, collisions }: Cautions): string[] {
  return [
    ...weakenedTests.map(
      (test) => `A test was deleted or skipped, so this never merges by itself: ${code(test)}`,
    ),
    ...outsideLane.map((path) => `${code(path)} is outside the declared lane.`),
    ...collisions.map(
      ({ branch, files }) =>
        `It conflicts with ${code(branch)} in ${files.map(code).join(", ")}. Once one is merged, a follow-up mends the other.`,
    ),
    ...run.warnings.map((warning) => warning.replace(/\s+/g, " ")),
  ];
}
