import { duration, money, oneLine, paint } from "@nightloom/cli";
import { describeState } from "@nightloom/dispatch";
import type { Attempt, CheckRecord, ReviewRecord, Run } from "@nightloom/store";
import type { KeptWork } from "../kept-work.ts";
import { declarationFacts, factLines } from "./approach.ts";
import { nameOf } from "./progress.ts";
import type { RunSummary } from "./runs.ts";
import { type ModelSpend, quotedLines, section, spendLines } from "./sections.ts";
import { dayAndTime, hanging, type Step, stepLines } from "./trace.ts";

/** All that `show` tells of a run. */
export type RunFacts = {
  run: Run;
  summary: RunSummary;
  steps: Step[];
  spend: ModelSpend[];
  kept: KeptWork | undefined;
  /** The ids of the same issue's other runs. */
  otherRuns: string[];
};

const MOST_FILES = 20;

const short = (commit: string): string => commit.slice(0, 8);

export function runPage(facts: RunFacts): string {
  const { run, summary, steps, spend, kept } = facts;
  const notes = Object.entries(run.notes).flatMap(([step, note]) =>
    note ? [step, ...quotedLines(note)] : [],
  );
  return [
    [`${paint("bold", nameOf(run))} ${oneLine(run.task.title)}`, ...stateLines(facts)].join("\n"),
    factLines(overview(facts)).join("\n"),
    ...section("Timeline", steps.flatMap(stepLines)),
    ...section("The agent said", notes),
    ...section("Attempts", run.attempts.map(attemptLine)),
    ...section("Checks", run.checks.flatMap(checkLines)),
    ...section("Reviews", run.reviews.flatMap(reviewLines)),
    ...section(
      "Warnings",
      run.warnings.map((warning) => hanging(warning, 2)),
    ),
    ...section(`Cost: ${money(summary.cost)}`, spendLines(spend)),
    ...section("Kept work", kept ? keptLines(run, kept) : []),
  ].join("\n\n");
}

function stateLines({ run, summary: { state, step, next } }: RunFacts): string[] {
  if (state === "interrupted") return ['interrupted: no conductor has it. "conductor run" goes on with it.'];
  if (state === "running") return [`running: ${step ?? "deliver"}`];
  const wakes = run.wakeAt ? `It goes on by itself from ${dayAndTime(run.wakeAt)}.` : undefined;
  const again = run.retry && "A new run has been asked for.";
  return [describeState(run), run.pullRequest?.note, wakes, again ?? next].flatMap((line) =>
    line ? hanging(line, 2) : [],
  );
}

function overview({ run, otherRuns }: RunFacts): string[][] {
  const { id, machine, task, base, pullRequest, used } = run;
  return [
    ["run", `${id}, started ${dayAndTime(run.createdAt)}${machine && ` on ${machine}`}`],
    ...(otherRuns.length > 0 ? [["other runs", otherRuns.join(", ")]] : []),
    ...declarationFacts({ chain: task.chain.name, ...task.risk, declarations: task.declarations }),
    ...(base ? [["base", `${base.ref} at ${short(base.commit)}`]] : []),
    ...(pullRequest ? [["branch", `${run.branch}, ${pullRequest.state}: ${pullRequest.url}`]] : []),
    [
      "used",
      `failed attempts ${used.attempts}, continuations ${used.continuations}, follow-ups ${used.followUps}`,
    ],
  ];
}

function attemptLine({ selector, models, cost, solved }: Attempt, at: number): string {
  const result = solved === undefined ? "not judged" : solved ? "passed" : "failed";
  const answered = models.join(", ") || "no call through the gateway";
  return oneLine(`${at + 1}. ${result} on ${selector} (${answered}), ${money(cost)}`);
}

function checkLines({
  command,
  head,
  passed,
  flaky,
  failsOnBase,
  output,
  durationMs,
}: CheckRecord): string[] {
  const result = passed ? paint("green", "passed") : paint("red", "failed");
  const remark = flaky ? ", but only when run again" : failsOnBase ? "; it fails on the base too" : "";
  const heading = `${result} ${oneLine(command)} (on ${short(head)}, ${duration(durationMs)})${remark}`;
  return [heading, ...quotedLines(output ?? "")];
}

function reviewLines({ head, verdict, summary, findings, cost }: ReviewRecord): string[] {
  return [
    `${paint(verdict === "ship" ? "green" : "yellow", verdict)} on ${short(head)}, ${money(cost)}`,
    ...quotedLines(summary),
    ...findings.map(
      ({ severity, file, line, title }) => `  ${oneLine(`${severity} ${file}:${line}: ${title}`)}`,
    ),
  ];
}

function keptLines({ id, machine }: Run, { ref, commit, files, fetch }: KeptWork): string[] {
  const more = files.length > MOST_FILES ? `, and ${files.length - MOST_FILES} more` : "";
  return [
    `${ref} at ${short(commit)} changes ${oneLine(files.slice(0, MOST_FILES).join(", "))}${more}`,
    fetch ??
      oneLine(
        `That ref is on ${machine || "another machine"}. "conductor show ${id} --diff" prints it here.`,
      ),
  ];
}
