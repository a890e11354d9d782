// The first page. No query here reads more as history grows.
import { messageOf } from "@nightloom/format";
import {
  actionsOf,
  type HoldRecord,
  holdNeedsPerson,
  inReviewOrder,
  type JobName,
  nameOf,
  type Run,
  type RunView,
  view,
} from "@nightloom/runs";
import type { Group, HoldCard, Overview, RunCard } from "../answers.ts";
import type { Reading } from "../source.ts";
import { readCards } from "./cards.ts";
import { readDays } from "./spend.ts";

const MOST_LISTED = 50;
const MOST_FINISHED = 5;
const DAYS_CHARTED = 7;

export async function readOverview(reading: Reading, offsetMinutes: number): Promise<Overview> {
  const { store, conductors, limits, lastPass, viewpoint } = reading;
  const now = await store.now();
  const [paused, lastDay, days, recent, pool] = await Promise.all([
    store.controls.get("paused"),
    store.spend.inLastDay(),
    readDays(reading, { now, days: DAYS_CHARTED, offsetMinutes }),
    store.runs.list({ latest: true, limit: MOST_LISTED }),
    // A mistake in the pool file must not hide the runs.
    reading.slots().then(
      (slots) => ({ slots, problems: [] }),
      (error: unknown) => ({ slots: [], problems: [messageOf(error)] }),
    ),
  ]);
  const queued = lastPass?.holds ?? [];
  // A question holds work up, and a failure has ended.
  const isFailed = ({ status }: Run): number => Number(status.kind === "failed");
  const active = (await store.runs.active()).sort((a, b) => isFailed(a) - isFailed(b));
  const { over = [], ...runs } = Object.groupBy(active, (run) => placeOf(run, view(run, viewpoint)));

  // An issue that its own run holds is shown once, as that run.
  const shown = new Map(
    Object.values(runs)
      .flat()
      .map((run) => [nameOf(run), run]),
  );
  const ended = new Map(over.map((run) => [nameOf(run), run]));
  const others = queued.filter((hold) => !shown.has(nameOf(hold)));
  const holds = Object.groupBy(others, (hold) => {
    // Whoever cancelled a run has dealt with it.
    const isDealtWith = ended.get(nameOf(hold))?.status.kind === "cancelled";
    return holdNeedsPerson(hold) && !isDealtWith ? "needsYou" : "held";
  });

  const group = async (ownRuns: Run[] = [], ownHolds: HoldRecord[] = []): Promise<Group> => ({
    runs: await Promise.all(
      (await readCards(reading, ownRuns.slice(0, MOST_LISTED))).map((card) => withDoing(reading, card)),
    ),
    holds: ownHolds
      .slice(0, MOST_LISTED)
      .map((hold) => ({ ...holdCard(hold, shown), runId: ended.get(nameOf(hold))?.id })),
    total: ownRuns.length + ownHolds.length,
  });
  const finished = recent
    .filter((run) => placeOf(run, view(run, viewpoint)) === "over")
    .slice(0, MOST_FINISHED);

  return {
    now,
    flags: viewpoint.flags ?? "",
    conductors,
    repos: reading.repos,
    paused,
    lastPassAt: lastPass?.at,
    problems: [...new Set([...(lastPass?.problems ?? []), ...pool.problems])],
    needsYou: await group(runs.needsYou, holds.needsYou),
    ready: await group(inReviewOrder(runs.ready ?? [])),
    running: await group(runs.running),
    held: await group(runs.held, holds.held),
    finished: await readCards(reading, finished),
    slots: pool.slots,
    spend: { lastDay, dailySpend: limits.dailySpend, days },
  };
}

function placeOf(
  run: Run,
  { attention, state }: RunView,
): "needsYou" | "ready" | "running" | "held" | "over" {
  if (attention === "needs-you") return "needsYou";
  // A person has done their part, unless a conductor could not do its own.
  if (run.retry && actionsOf(run).at(-1)?.outcome.state !== "refused") return "held";
  if (attention !== "working") return attention;
  return state === "running" ? "running" : "held";
}

async function withDoing({ traces }: Reading, card: RunCard): Promise<RunCard> {
  if (card.state !== "running") return card;
  const [last] = await traces.records({
    runId: card.id,
    types: ["log", "span-start"],
    newest: true,
    limit: 1,
  });
  const text = last?.attributes.text;
  return typeof text === "string" ? { ...card, doing: text.trim().split("\n", 1)[0]?.slice(0, 200) } : card;
}

function holdCard(hold: HoldRecord, runs: Map<string, Run>): HoldCard {
  const { holder } = hold;
  const numberOf = ({ issue }: JobName): number => (typeof issue === "number" ? issue : 0);
  if (!("repo" in holder)) return { ...hold, issue: numberOf(hold), holder };
  const runId = runs.get(nameOf(holder))?.id;
  return { ...hold, issue: numberOf(hold), holder: { ...holder, issue: numberOf(holder), runId } };
}
