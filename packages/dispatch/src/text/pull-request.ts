import { defuse } from "@nightloom/forge";
import type { Attempt, CheckRecord, Run } from "@nightloom/store";
import type { FileChange } from "@nightloom/worker";
import type { Repo } from "../site.ts";
import type { Inspection } from "../steps/inspect.ts";
import { bullets, code, dollars, paragraphs, quoted, section } from "./markdown.ts";

const LONGEST_ACCOUNT = 8000;

type Report = {
  run: Run;
  repo: Repo;
  changes: FileChange[];
  inspection: Inspection;
  cost: number;
  draftReason?: string | undefined;
};

/** The title of a run's commits and pull request. */
export function titleOf({ task, issue }: Run, { settings }: Repo): string {
  const title = settings.commit.title.replace(/\{(title|issue)\}/g, (_, key) =>
    key === "title" ? task.title : String(issue),
  );
  return defuse(title.replace(/\s+/g, " ").slice(0, 240).toWellFormed());
}

export function pullRequestBody({ run, repo, changes, inspection, cost, draftReason }: Report): string {
  const { source, chain, risk } = run.task;
  const reference = repo.tracker.name === repo.name ? `#${run.issue}` : source?.reference;
  const account = paragraphs(run.notes.build, run.notes.prompt, run.notes.document).slice(0, LONGEST_ACCOUNT);
  const review = run.reviews.at(-1);
  const files = changes.map(({ path, added, removed }) => `${code(path)} +${added} −${removed}`);
  const attempts = run.attempts.map(attemptLine);
  const reviews = run.reviews.map(
    ({ head, verdict, cost }) => `Review of ${head.slice(0, 8)}: ${verdict}, ${dollars(cost)}`,
  );

  // Everything below the first line may quote a model, a file's name or a program's output.
  const rest = paragraphs(
    draftReason && `**This is a draft.**\n\n${quoted(draftReason)}`,
    section("What changed", paragraphs(account && quoted(account), bullets(files))),
    section("Needs a look", bullets(cautions(run, inspection))),
    section("Checks", bullets(run.checks.map(checkLine)) || "None ran."),
    review
      ? paragraphs(review.markdown, `That verdict is about ${review.head.slice(0, 8)}.`)
      : section("Review", `None: the chain ${code(chain.name)} has no review.`),
    section("Models and cost", bullets([...attempts, ...reviews, `**In all: ${dollars(cost)}**`])),
    `Chain ${code(chain.name)}, ${risk.risk} risk. Base ${code(run.base?.ref ?? "")} at ${run.base?.commit.slice(0, 8)}, head ${run.head?.slice(0, 8)}. Run ${code(run.id)}.`,
  );
  return paragraphs(source && `Closes ${reference}`, defuse(rest));
}

function attemptLine({ selector, models, cost, planTokens }: Attempt, at: number): string {
  const paid = planTokens
    ? `${planTokens.input} tokens in and ${planTokens.output} out on your own plan`
    : `${models.map(code).join(", ") || "no call through the gateway"}, ${dollars(cost)}`;
  return `Attempt ${at + 1} on ${code(selector)}: ${paid}`;
}

export function checkLine({ command, passed, head, flaky, failsOnBase }: CheckRecord): string {
  const remark = flaky ? ", but only when run again" : failsOnBase ? "; it fails on the base too" : "";
  return `${code(command)} ${passed ? "passed" : "failed"} on ${head.slice(0, 8)}${remark}`;
}

function cautions(run: Run, { weakenedTests, outsideLane, collisions }: Inspection): string[] {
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
