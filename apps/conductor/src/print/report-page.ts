import { advice, money, oneLine, paint } from "@nightloom/cli";
import type { Report, RunSummary } from "@nightloom/dispatch";
import { listSome } from "@nightloom/format";
import { type HoldRecord, nameOf } from "@nightloom/runs";
import { conductorLine, section, spendLines } from "./sections.ts";
import { dayAndTime } from "./trace.ts";

const MOST_NAMED = 10;

export function reportPage(report: Report): string {
  const { since, done, stacks, needsYou, working, stopped, held, spent, conductor, problems } = report;
  const yours = held.filter((hold) => hold.needsYou);
  const counts = `${done.length} done, ${needsYou.length + yours.length} for you, ${money(spent.total)} spent`;
  return [
    `Since ${dayAndTime(since)}: ${counts}.`,
    ...section("Needs you", [...needsYou.flatMap(runLines), ...yours.flatMap(holdLines)]),
    ...section(
      "Stacks, to review and merge in this order",
      stacks.map((stack) => stack.join(", then ")),
    ),
    ...section("Done", done.flatMap(runLines)),
    ...section("Under way", working.flatMap(runLines)),
    ...section("Stopped", stopped.flatMap(runLines)),
    ...section("Not started", waitingLines(held.filter((hold) => !hold.needsYou))),
    ...section(
      "The last pass met these problems",
      problems.map((problem) => oneLine(problem)),
    ),
    ...section("Spent", [
      ...spendLines(spent.byModel),
      `In the last 24 hours: ${money(spent.lastDay)} of ${money(spent.dailySpend)}.`,
    ]),
    conductorLine(conductor),
  ].join("\n\n");
}

function runLines(run: RunSummary): string[] {
  const { state, pullRequest, verdict, warnings } = run;
  const isOpen = pullRequest?.state === "open";
  const ready = run.stack ? "ready to review" : "ready to merge";
  const standing = isOpen ? (state === "done" ? ready : state) : (pullRequest?.state ?? state);
  const facts = [standing, verdict && `verdict ${verdict}`, money(run.cost)].filter(Boolean).join(", ");
  const details = [
    run.reason,
    run.wait,
    isOpen && `${run.branch}: ${pullRequest.url}`,
    run.stack?.text,
    pullRequest?.note,
    ...warnings.map((warning) => `warning: ${warning}`),
    run.cause === "answered" ? advice(`\`conductor show ${run.id}\` has its answer.`) : run.next,
  ];
  return [
    `${paint("cyan", run.name)} ${oneLine(run.title, 70)} (${facts})`,
    ...details.flatMap((detail) => (detail ? `  ${oneLine(detail, 400)}` : [])),
  ];
}

function holdLines(hold: HoldRecord): string[] {
  return [
    `${paint("cyan", nameOf(hold))} ${oneLine(hold.title, 70)} (held: ${hold.reason})`,
    `  ${oneLine(hold.detail)}`,
  ];
}

function waitingLines(holds: HoldRecord[]): string[] {
  return [...Map.groupBy(holds, ({ reason }) => reason)].map(
    ([reason, own]) => `${reason}: ${listSome(own.map(nameOf), MOST_NAMED)}`,
  );
}
