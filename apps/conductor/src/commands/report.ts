import { printJson } from "@nightloom/cli";
import { attentionOf, holdNeedsPerson } from "@nightloom/dispatch";
import type { HoldRecord, Run, Store } from "@nightloom/store";
import { readLiveness } from "../liveness.ts";
import { openRecords, type Records } from "../open-records.ts";
import type { Globals } from "../open-site.ts";
import { type Night, nightPage } from "../print/night-page.ts";
import { nameOf } from "../print/progress.ts";
import { holdJson, summarise } from "../print/runs.ts";
import { readSince } from "../read-since.ts";

const MOST_RUNS = 10_000;

export async function report(options: Globals & { since: string }): Promise<void> {
  await using records = await openRecords(options);
  const night = await readNight(records, readSince(options.since, await records.store.now()));
  if (!options.json) return console.log(nightPage(night));
  printJson({ ...night, since: new Date(night.since).toISOString(), held: night.held.map(holdJson) });
}

async function readNight({ config, store }: Records, since: number): Promise<Night> {
  const [{ running, isAt }, lastPass, paused, byModel, lastDay] = await Promise.all([
    readLiveness(config, store),
    store.controls.get("lastPass"),
    store.controls.get("paused"),
    store.spend.byModel({ since }),
    store.spend.inLastDay(),
  ]);
  const { holds = [], problems = [] } = lastPass ?? {};
  const runs = await readRuns(store, since, holds);
  const sorted = Object.groupBy(runs, attentionOf);
  const summaries = (some: Run[] = []) => summarise(store, some, isAt);
  const over = sorted.over?.filter(({ updatedAt }) => updatedAt >= since) ?? [];
  const ended = Object.groupBy(over, ({ state, pullRequest }) =>
    state === "done" && pullRequest?.state !== "closed" ? "done" : "stopped",
  );
  // An issue that its own run holds is told of once, as that run.
  const told = new Set(runs.filter((run) => attentionOf(run) !== "over").map(nameOf));
  const withRuns = new Set([...told, ...over.filter(({ retry }) => !retry).map(nameOf)]);

  return {
    since,
    done: await summaries([...(sorted.ready ?? []), ...(ended.done ?? [])]),
    needsYou: await summaries(sorted["needs-you"]),
    working: await summaries(sorted.working),
    stopped: await summaries(ended.stopped),
    held: holds
      .filter((hold) => !withRuns.has(nameOf(hold)))
      .map((hold) => ({ ...hold, needsYou: holdNeedsPerson(hold) })),
    spent: {
      total: byModel.reduce((sum, { cost }) => sum + cost, 0),
      byModel,
      lastDay,
      dailySpend: config.limits.dailySpend,
    },
    conductor: { running, paused },
    problems,
  };
}

/** The runs that have changed since then, and those that still wait for something, however old they are. */
async function readRuns(store: Store, since: number, holds: HoldRecord[]): Promise<Run[]> {
  const waiting = Map.groupBy(holds.filter(holdNeedsPerson), ({ repo }) => repo);
  const found = await Promise.all([
    store.runs.list({ since: Math.floor(since), latest: true, limit: MOST_RUNS }),
    store.runs.active(),
    ...[...waiting].map(([repo, own]) =>
      store.runs.latest(
        repo,
        own.map(({ issue }) => issue),
      ),
    ),
  ]);
  return [...new Map(found.flat().map((run) => [run.id, run])).values()];
}
