import { money, oneLine, paint, printable, table } from "@nightloom/cli";
import type { Problem, RunSummary } from "@nightloom/dispatch";
import { type HoldRecord, type JobName, nameOf } from "@nightloom/runs";
import type { Member } from "@nightloom/store";

const MOST_OF_A_REASON = 300;
const COLOURS = { done: "green", running: "cyan", failed: "red", cancelled: "dim" } as const;

export function runsTable(runs: RunSummary[], namesMachines = false): string {
  const rows = runs.map((run) => {
    const ended = run.pullRequest?.state === "open" ? undefined : run.pullRequest?.state;
    const colour = run.state in COLOURS ? COLOURS[run.state as keyof typeof COLOURS] : "yellow";
    const state = paint(
      colour,
      ended ?? (run.step && run.state === "running" ? `running: ${run.step}` : run.state),
    );
    return [
      run.name,
      state,
      run.verdict ?? "",
      money(run.cost),
      ...(namesMachines ? [oneLine(run.machine)] : []),
      run.pullRequest ? run.branch : oneLine(run.title, 60),
    ];
  });
  const notes = runs.flatMap((run) => {
    const lines = [
      run.reason && oneLine(run.reason, MOST_OF_A_REASON),
      run.wait && oneLine(run.wait),
      run.stack?.text,
      run.pullRequest?.note,
      run.next,
    ].filter(Boolean);
    return lines.length > 0 ? `${run.name}: ${printable(lines.join(" "))}` : [];
  });
  return [
    table(
      ["RUN", "STATE", "VERDICT", "COST", ...(namesMachines ? ["MACHINE"] : []), "BRANCH OR TITLE"],
      rows,
    ),
    ...(notes.length > 0 ? ["", ...notes] : []),
  ].join("\n");
}

export function fleetTable(fleet: Member[]): string {
  return table(
    ["CONDUCTOR", "PROCESS", "WORKERS"],
    fleet.map(({ machine, pid, workers, retiring }) => [
      oneLine(machine),
      String(pid),
      retiring ? "retiring" : String(workers),
    ]),
  );
}

export function holdsTable(holds: HoldRecord[]): string {
  return table(
    ["HELD", "REASON", "DETAIL"],
    holds.map((hold) => [nameOf(hold), hold.reason, oneLine(hold.detail)]),
  );
}

/** An issue as `--json` gives it. A task has the number 0, and its run's id. */
export function jobJson({ issue }: JobName): { issue: number; run?: string } {
  return typeof issue === "number" ? { issue } : { issue: 0, run: issue };
}

/** A hold as `--json` gives it. */
export function holdJson<T extends HoldRecord>(hold: T) {
  const { until, since, holder } = hold;
  return {
    ...hold,
    ...jobJson(hold),
    holder: "issue" in holder ? { ...holder, ...jobJson(holder) } : holder,
    since: new Date(since).toISOString(),
    until: until ? new Date(until).toISOString() : undefined,
  };
}

/** The exit code for forges that could not be read, if there were any. */
export function exitCodeOf(problems: Problem[]): number | undefined {
  const unread = problems.flatMap(({ error }) => error ?? []);
  if (unread.length === 0) return undefined;
  return unread.some(({ badInput }) => badInput) ? 2 : 3;
}
