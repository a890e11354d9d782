import { type HoldRecord, holdNeedsPerson, nameOf, stateOf, view } from "@nightloom/runs";
import type { Controls, Store } from "@nightloom/store";
import { readLiveness } from "./liveness.ts";
import type { Records } from "./records.ts";
import { stackNames, unique } from "./status.ts";
import { type RunSummary, summarise } from "./summary.ts";

export type ModelSpend = Awaited<ReturnType<Store["spend"]["byModel"]>>[number];

/** What happened since a moment, and all that still waits, however old it is. */
export type Report = {
  since: number;
  done: RunSummary[];
  /** The names of each stack's runs, in the order of review. */
  stacks: string[][];
  needsYou: RunSummary[];
  working: RunSummary[];
  /** Cancelled, closed, or waiting for a retry. */
  stopped: RunSummary[];
  held: (HoldRecord & { needsYou: boolean })[];
  spent: { total: number; byModel: ModelSpend[]; lastDay: number; dailySpend: number };
  conductor: { running: boolean; paused: Controls["paused"] };
  problems: string[];
};

const MOST_RUNS = 10_000;

export async function readReport(records: Records, since: number): Promise<Report> {
  const { store, limits } = records;
  const [{ running, lastPass, viewpoint }, changed, active, paused, byModel, lastDay] = await Promise.all([
    readLiveness(records),
    store.runs.list({ since: Math.floor(since), latest: true, limit: MOST_RUNS }),
    store.runs.active(),
    store.controls.get("paused"),
    store.spend.byModel({ since }),
    store.spend.inLastDay(),
  ]);
  const grouped = Object.groupBy(unique([...changed, ...active]), (run) => view(run, viewpoint).attention);
  const { ready = [], working = [], "needs-you": needsYou = [], over = [] } = grouped;
  const recent = over.filter(({ updatedAt, retry, wanted }) => updatedAt >= since || (retry && wanted));
  const { done = [], stopped = [] } = Object.groupBy(recent, (run) =>
    ["done", "merged", "ready"].includes(stateOf(run)) ? "done" : "stopped",
  );
  // An issue that its own run holds is told of once, as that run.
  const told = new Set([...ready, ...working, ...needsYou, ...recent].map(nameOf));
  const holds = (lastPass?.holds ?? []).filter((hold) => !told.has(nameOf(hold)));

  return {
    since,
    done: await summarise(store, [...ready, ...done], viewpoint),
    stacks: stackNames(active),
    needsYou: await summarise(store, needsYou, viewpoint),
    working: await summarise(store, working, viewpoint),
    stopped: await summarise(store, stopped, viewpoint),
    held: holds.map((hold) => ({ ...hold, needsYou: holdNeedsPerson(hold) })),
    spent: {
      total: byModel.reduce((sum, { cost }) => sum + cost, 0),
      byModel,
      lastDay,
      dailySpend: limits.dailySpend,
    },
    conductor: { running, paused },
    problems: lastPass?.problems ?? [],
  };
}
