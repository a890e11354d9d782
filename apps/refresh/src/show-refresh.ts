import { basename } from "node:path";
import { advice, counted, money, oneLine, paint, printable, printJson, warn } from "@nightloom/cli";
import { type ScanResult, scoreOf } from "@nightloom/pool-core";
import { type RefreshReport, type ScanEvent, scoreRows } from "@nightloom/refresher";
import { createPatch, FILE_HEADERS_ONLY } from "diff";
import type { RefreshFlags } from "./commands/refresh.ts";
import { showSpeed } from "./show-time.ts";

type Finished = Exclude<RefreshReport, { kind: "locked" }>;
type Flags = Pick<RefreshFlags, "json" | "watch" | "ifDue" | "retry" | "dryRun" | "print" | "fromScores">;
type Planned = Exclude<Finished, { kind: "canary" }>;

/** Prints a scan's progress to standard error. */
export function showEvent(event: ScanEvent): void {
  if (event.kind === "warning") warn(event.message);
  else if (event.kind === "probed")
    console.error(`  ${oneLine(event.result.model, 80)}: ${describe(event.result)}`);
  else
    console.error(
      `Probing ${counted(event.models, "model")} at ${event.provider}, for at most ${money(event.mostCost)}`,
    );
}

export function showReport(report: RefreshReport, file: string, flags: Flags): void {
  if (flags.json) printJson(asJson(report));
  else if (report.kind !== "locked" && report.results.length > 0)
    console.log(summarise(report, basename(file)).join("\n"));
  if (report.kind !== "locked" && failing(report.members).length > 0) adviseRecheck(flags);
  const trouble = troubleOf(report);
  if (trouble)
    console.error(`${paint("red", "error:", process.stderr)} ${printable(`${basename(file)}: ${trouble}`)}`);
}

/** A refresh that runs once leaves the slots that it benched to someone else. */
function adviseRecheck({ watch, ifDue, retry, dryRun, print, fromScores }: Flags): void {
  if (watch || ifDue || dryRun || print || fromScores) return;
  const now = 'To probe the failing slots again now, run "pool refresh --canary".';
  const later = '"pool serve", "conductor run" and "pool refresh --watch" do so within 5 minutes.';
  console.error(advice(retry ? `${now} ${later}` : now));
}

export function exitCodeOf(report: RefreshReport): number {
  return troubleOf(report) ? 1 : 0;
}

function troubleOf(report: RefreshReport): string | undefined {
  if (report.kind === "locked") return "another refresh of this pool is running; wait for it to end";
  if (report.kind === "refused")
    return `not written, because ${report.refusal}; --force-write overrides this`;
  if (report.results.length === 0)
    return "no model was probed; mend any warning above. A scan needs a provider's key, such as OPENROUTER_API_KEY, or a local server";
  if (report.results.every(({ outcome }) => outcome.kind === "failed"))
    return "no model answered; check the keys and the network against the reasons above";
  if (report.kind === "canary" || report.size > 0) return undefined;
  return "the pool has no slot, because no model within the price ceiling made a tool call";
}

function asJson(report: RefreshReport): object {
  if (report.kind === "locked") return { outcome: report.kind };
  const { kind, cost, results, members } = report;
  const common = { outcome: kind, cost, failing: failing(members), models: scoreRows(results) };
  if (report.kind === "canary") return common;
  const { added, removed, spares, refusal, text } = report;
  return { ...common, added, removed, spares, refusal, pool: text };
}

function summarise(report: Finished, name: string): string[] {
  const answered = report.results.filter(({ outcome }) => outcome.kind === "answered").length;
  const totals = `${answered} of ${counted(report.results.length, "model")} answered; the probes cost ${money(report.cost)}.`;
  const out = failing(report.members);
  const notes = out.length > 0 ? [`Members that are failing: ${out.join(", ")} (see pool status).`] : [];
  const mute = report.members.filter(({ outcome }) => outcome.kind === "answered" && outcome.tools === false);
  if (mute.length > 0)
    notes.push(`Members that made no tool call: ${mute.map(({ model }) => model).join(", ")}.`);
  if (report.kind === "canary") return [totals, ...notes, `${name} is left as it is.`];
  const reasons = report.removed.map(({ model, reason }) => `Out: ${model} (${oneLine(reason, 120)})`);
  return [...diffOf(report, name), ...reasons, totals, ...notes, verdict(report, name)];
}

function verdict({ kind, added, removed, spares, refusal, size }: Planned, name: string): string {
  const spare = spares.length > 0 ? ` and ${counted(spares.length, "spare")}` : "";
  const change = `${counted(size - spares.length, "slot")}${spare}, ${added.length} added, ${removed.length} removed`;
  if (kind === "written") return `${name} is written: ${change}.`;
  if (kind !== "dry-run") return `${name} is left as it is.`;
  return `Dry run: ${refusal ? `the write would be refused, because ${refusal}` : `${name} would have ${change}`}.`;
}

function diffOf({ before, text }: Planned, name: string): string[] {
  if (before === text) return [];
  const patch = createPatch(name, before, text, undefined, undefined, { headerOptions: FILE_HEADERS_ONLY });
  const colour = (line: string): string =>
    /^[+-]/.test(line) ? paint(line.startsWith("+") ? "green" : "red", line) : line;
  return printable(patch).split("\n").map(colour);
}

function describe(result: ScanResult): string {
  const { outcome } = result;
  if (outcome.kind === "failed") return `${outcome.failure.kind} (${oneLine(outcome.detail, 120)})`;
  const tools = outcome.tools ? "calls tools" : "made no tool call";
  return `${showSpeed(outcome.latencyMs)}, ${tools}, score ${Math.round(scoreOf(result))}`;
}

function failing(members: ScanResult[]): string[] {
  return members.filter(({ outcome }) => outcome.kind === "failed").map(({ model }) => model);
}
