import { type HoldRecord, isAtWork, nameOf, type Run, reviewOrder, view } from "@nightloom/runs";
import type { Controls, Member } from "@nightloom/store";
import { readLiveness } from "./liveness.ts";
import type { Records } from "./records.ts";
import { type RunSummary, summarise } from "./summary.ts";

/** What `conductor status` tells. */
type Status = {
  runs: RunSummary[];
  /** The names of each stack's runs, in the order of review. */
  stacks: string[][];
  held: HoldRecord[];
  spend: { lastDay: number; dailySpend: number };
  conductor: { running: boolean; paused: Controls["paused"]; lastPassAt: number | undefined };
  fleet: Member[];
  problems: string[];
};

/** Each run once. */
export const unique = (runs: Run[]): Run[] => [...new Map(runs.map((run) => [run.id, run])).values()];

export const stackNames = (runs: Run[]): string[][] => reviewOrder(runs).map((stack) => stack.map(nameOf));

/** Every active run, and the `limit` that changed last. */
export async function readStatus(records: Records, limit: number): Promise<Status> {
  const { store, limits } = records;
  const [{ running, fleet, lastPass, viewpoint }, active, recent, paused, lastDay] = await Promise.all([
    readLiveness(records),
    store.runs.active(),
    store.runs.list({ latest: true, limit }),
    store.controls.get("paused"),
    store.spend.inLastDay(),
  ]);
  const runs = await summarise(store, unique([...recent, ...active]), viewpoint);
  // An issue that is held by its own run is among the runs already. A new task is listed as held too, as a new issue is.
  const listed = new Set(runs.filter(({ cause }) => cause !== "new").map(({ name }) => name));
  return {
    runs,
    stacks: stackNames(active),
    held: (lastPass?.holds ?? []).filter((hold) => !listed.has(nameOf(hold))),
    spend: { lastDay, dailySpend: limits.dailySpend },
    conductor: { running, paused, lastPassAt: lastPass?.at },
    fleet,
    problems: lastPass?.problems ?? [],
  };
}

/** How the runs of a `run --once` or `--drain` went. `waiting` counts the holds on other issues. */
export async function readWorked(
  records: Records,
  ids: string[],
): Promise<{ runs: RunSummary[]; held: HoldRecord[]; waiting: number; hasFailure: boolean }> {
  const { store } = records;
  const { lastPass, viewpoint } = await readLiveness(records);
  const found = await Promise.all(ids.map((id) => store.runs.get(id)));
  // One that is still at work has gone on to another conductor.
  const rested = found.flatMap((run) => (run && !isAtWork(view(run, viewpoint)) ? run : []));
  const views = rested.map((run) => view(run, viewpoint));
  const names = new Set(rested.map(nameOf));
  const held = lastPass?.holds ?? [];
  return {
    runs: await summarise(store, rested, viewpoint),
    held,
    waiting: held.filter((hold) => !names.has(nameOf(hold))).length,
    hasFailure: views.some(({ hasFailed, state }) => hasFailed || state === "interrupted"),
  };
}
