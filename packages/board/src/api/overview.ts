// The first page. No query here reads more as history grows.
import type { HoldRecord, Run } from "@nightloom/store";
import type { Group, HoldCard, Overview, RunCard } from "../answers.ts";
import type { Reading } from "../source.ts";
import { readCards, shownState } from "./cards.ts";
import { keyOf, latestRuns } from "./issues.ts";
import { DAY, readDays } from "./spend.ts";

const MOST_LISTED = 50;
const MOST_FINISHED = 5;
const DAYS_CHARTED = 7;
/** A failure whose issue has left the queue stays in sight over a weekend. */
const FAILURE_SHOWN_FOR = 3 * DAY;

export async function readOverview(reading: Reading, offsetMinutes: number): Promise<Overview> {
  const { store, conductors, limits } = reading;
  const now = await store.now();
  const [lastPass, paused, lastDay, days, recent, pool] = await Promise.all([
    store.controls.get("lastPass"),
    store.controls.get("paused"),
    store.spend.inLastDay(),
    readDays(reading, { now, days: DAYS_CHARTED, offsetMinutes }),
    store.runs.list({ latest: true, limit: MOST_LISTED }),
    // A mistake in the pool file must not hide the runs.
    reading.slots().then(
      (slots) => ({ slots, problems: [] }),
      (error: Error) => ({ slots: [], problems: [error.message] }),
    ),
  ]);
  const queued = lastPass?.holds ?? [];
  const open = await readOpenRuns(reading, queued, now);
  const runs = Object.groupBy(open, (run) => placeOf(run, reading));

  // An issue that its own run holds is shown once, as that run.
  const shown = new Map(open.map((run) => [keyOf(run), run]));
  const others = queued.filter((hold) => !shown.has(keyOf(hold)));
  const holds = Object.groupBy(others, (hold) => (reading.holdNeedsPerson(hold) ? "needsYou" : "held"));

  const group = async (ownRuns: Run[] = [], ownHolds: HoldRecord[] = []): Promise<Group> => ({
    runs: await Promise.all(
      (await readCards(reading, ownRuns.slice(0, MOST_LISTED))).map((card) => withDoing(reading, card)),
    ),
    holds: ownHolds.slice(0, MOST_LISTED).map((hold) => holdCard(hold, shown)),
    total: ownRuns.length + ownHolds.length,
  });
  const finished = recent.filter((run) => reading.attentionOf(run) === "over").slice(0, MOST_FINISHED);

  return {
    now,
    conductors,
    paused,
    lastPassAt: lastPass?.at,
    problems: [...new Set([...(lastPass?.problems ?? []), ...pool.problems])],
    needsYou: await group(runs.needsYou, holds.needsYou),
    ready: await group(runs.ready),
    running: await group(runs.running),
    held: await group(runs.held, holds.held),
    finished: await readCards(reading, finished),
    slots: pool.slots,
    spend: { lastDay, dailySpend: limits.dailySpend, days },
  };
}

/** The runs that are under way or wait for someone: the active ones first, then the failures. */
async function readOpenRuns(reading: Reading, holds: HoldRecord[], now: number): Promise<Run[]> {
  const { runs } = reading.store;
  const [active, failed, stillQueued] = await Promise.all([
    runs.active(),
    runs.list({ states: ["failed"], latest: true, since: now - FAILURE_SHOWN_FOR, limit: MOST_LISTED }),
    latestRuns(reading, holds.filter(reading.holdNeedsPerson)),
  ]);
  const unique = new Map([...active, ...failed, ...stillQueued.values()].map((run) => [run.id, run]));
  return [...unique.values()].filter((run) => reading.attentionOf(run) !== "over");
}

function placeOf(run: Run, reading: Reading): "needsYou" | "ready" | "running" | "held" {
  const attention = reading.attentionOf(run);
  if (attention === "needs-you") return "needsYou";
  if (attention === "ready") return attention;
  return shownState(run, reading) === "running" ? "running" : "held";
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
  return { ...hold, holder: "repo" in holder ? { ...holder, runId: runs.get(keyOf(holder))?.id } : holder };
}
