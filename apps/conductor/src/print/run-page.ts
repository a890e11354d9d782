import { advice, duration, money, oneLine, paint } from "@nightloom/cli";
import { candidateLines, checkRemark, type KeptWork, proofLines, type RunDetails } from "@nightloom/dispatch";
import { inQuotes, listSome, shortCommit } from "@nightloom/format";
import {
  type ActionRecord,
  type Attempt,
  actionsOf,
  type CheckRecord,
  describe,
  type ReviewRecord,
  type Run,
} from "@nightloom/runs";
import { declarationFacts, factLines } from "./approach.ts";
import { quotedLines, section, spendLines } from "./sections.ts";
import { dayAndTime, hanging, stepLines, stepsOf } from "./trace.ts";

const MOST_FILES = 20;

export function runPage(facts: RunDetails): string {
  const { run, summary, timeline, spend, kept } = facts;
  const notes = Object.entries(run.notes).flatMap(([step, note]) =>
    note ? [step, ...quotedLines(note)] : [],
  );
  return [
    [`${paint("bold", summary.name)} ${oneLine(run.task.title)}`, ...stateLines(facts)].join("\n"),
    factLines(overview(facts)).join("\n"),
    ...section("Timeline", stepsOf(timeline, summary.state === "running").flatMap(stepLines)),
    ...section("The agent said", notes),
    ...section("Attempts", run.attempts.map(attemptLine)),
    ...section("Checks", run.work.checks.flatMap(checkLines)),
    ...section("Proof", run.work.proof ? proofLines(run, inQuotes).map((line) => oneLine(line)) : []),
    ...section(
      "Candidates",
      candidateLines(run.work, String).map((line) => oneLine(line)),
    ),
    ...section("Reviews", run.work.reviews.flatMap(reviewLines)),
    ...section("Actions", actionsOf(run).map(actionLine)),
    ...section(
      "Warnings",
      run.warnings.map((warning) => hanging(warning, 2)),
    ),
    ...section(`Cost: ${money(summary.cost)}`, spendLines(spend)),
    ...section("Kept work", kept ? keptLines(run, kept) : []),
  ].join("\n\n");
}

function stateLines({ run, shown }: RunDetails): string[] {
  const { state, step, wakeAt } = shown;
  const lines = [
    state === "running" ? `running: ${step ?? "deliver"}` : describe(run, shown),
    shown.stack?.text,
    run.pullRequest?.note,
    wakeAt && `It goes on by itself from ${dayAndTime(wakeAt)}.`,
    shown.wait,
    shown.advice,
  ];
  return lines.flatMap((line) => (line ? hanging(line, 2) : []));
}

function overview({ run, otherRuns }: RunDetails): string[][] {
  const { id, host, task, pullRequest, used } = run;
  const { base, branch, head } = run.work;
  return [
    ["run", `${id}, started ${dayAndTime(run.createdAt)}${host ? ` on ${host.machine}` : ""}`],
    ...(otherRuns.length > 0 ? [["other runs", otherRuns.join(", ")]] : []),
    ...declarationFacts({ chain: task.chain.name, ...task.risk, declarations: task.declarations }),
    ...(base ? [["base", `${base.ref} at ${shortCommit(base.commit)}`]] : []),
    ...(head ? [["commit", shortCommit(head)]] : []),
    ...(pullRequest ? [["branch", `${branch}, ${pullRequest.state}: ${pullRequest.url}`]] : []),
    [
      "used",
      `failed attempts ${used.attempts}, continuations ${used.continuations}, follow-ups ${used.followUps}`,
    ],
  ];
}

function attemptLine({ selector, models, cost, solved, discarded }: Attempt, at: number): string {
  const unjudged = discarded ? "not chosen" : "not judged";
  const result = solved === undefined ? unjudged : solved ? "passed" : "failed";
  const answered = models.join(", ") || "no call through the gateway";
  return oneLine(`${at + 1}. ${result} on ${selector} (${answered}), ${money(cost)}`);
}

function checkLines(check: CheckRecord): string[] {
  const { command, head, passed, output, durationMs } = check;
  const result = passed ? paint("green", "passed") : paint("red", "failed");
  const remark = oneLine(checkRemark(check, inQuotes));
  const heading = `${result} ${oneLine(command)} (on ${shortCommit(head)}, ${duration(durationMs)})${remark}`;
  return [heading, ...quotedLines(output ?? "")];
}

function reviewLines({ head, verdict, summary, findings, cost }: ReviewRecord): string[] {
  return [
    `${paint(verdict === "ship" ? "green" : "yellow", verdict)} on ${shortCommit(head)}, ${money(cost)}`,
    ...quotedLines(summary),
    ...findings.map(
      ({ id, severity, file = "the whole change", line, title }) =>
        `  ${oneLine(`${severity} ${file}${line ? `:${line}` : ""}: ${title}${id ? ` [${id}]` : ""}`)}`,
    ),
  ];
}

function actionLine({ action, at, outcome }: ActionRecord): string {
  return oneLine(`${dayAndTime(at)} ${action.kind}, ${outcome.state}. ${outcome.detail}`);
}

function keptLines({ id, host }: Run, { ref, commit, files, fetch }: KeptWork): string[] {
  return [
    `${ref} at ${shortCommit(commit)} changes ${oneLine(listSome(files, MOST_FILES))}`,
    fetch ??
      oneLine(
        advice(
          `That ref is on ${host?.machine ?? "another machine"}. "conductor show ${id} --diff" prints it here.`,
        ),
      ),
  ];
}
