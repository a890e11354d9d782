import { unescape as percentDecoded } from "node:querystring";
import { SHOWN_STATES, type ShownState, view } from "@nightloom/runs";
import type { RunList } from "../answers.ts";
import type { Reading } from "../source.ts";
import { readCards } from "./cards.ts";
import { layOutDiff } from "./diff.ts";
import { readOverview } from "./overview.ts";
import { readRun } from "./run.ts";
import { readSpend } from "./spend.ts";

/** A request that is answered with this status and message. */
export class Refusal extends Error {
  readonly status: number;
  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The stored states to look among for a shown one, where that is not just the same word. */
const STORED_AS: Partial<Record<ShownState, ShownState[]>> = {
  interrupted: ["running", "queued"],
  done: ["done", "ready", "merged", "closed"],
};

function wholeNumber(query: URLSearchParams, name: string, least: number, most: number): number | undefined {
  const text = query.get(name);
  if (!text) return undefined;
  const value = Number(text);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new Refusal(400, `${name} must be a whole number from ${least} to ${most}.`);
}

/** Answers a request of the read API. */
export async function answer(reading: Reading, { pathname, searchParams: query }: URL): Promise<unknown> {
  const offsetMinutes = wholeNumber(query, "offset", -1440, 1440) ?? 0;
  if (pathname === "/api/overview") return readOverview(reading, offsetMinutes);
  if (pathname === "/api/runs") return listRuns(reading, query);
  if (pathname === "/api/spend")
    return readSpend(reading, { days: wholeNumber(query, "days", 1, 366) ?? 7, offsetMinutes });

  const [, id, diff] = /^\/api\/runs\/([^/]+)(\/diff)?$/.exec(percentDecoded(pathname)) ?? [];
  if (!id) throw new Refusal(404, "There is nothing at this address.");
  const run = await reading.store.runs.get(id);
  if (!run) throw new Refusal(404, `No run is called "${id}".`);
  if (!diff) return readRun(reading, run);
  const found = await reading.diff(run);
  return "text" in found ? layOutDiff(found.text) : { files: [], note: found.reason };
}

async function listRuns(reading: Reading, query: URLSearchParams): Promise<RunList> {
  const limit = wholeNumber(query, "limit", 1, 1000) ?? 50;
  const issue = wholeNumber(query, "issue", 1, Number.MAX_SAFE_INTEGER);
  const state = SHOWN_STATES.find((known) => known === query.get("state"));
  if (query.get("state") && !state)
    throw new Refusal(400, `state must be one of ${SHOWN_STATES.join(", ")}.`);

  // Runs that a retry has replaced are listed only with their issue.
  const filter = {
    issue,
    states: state && (STORED_AS[state] ?? [state]),
    latest: issue === undefined,
    limit: limit + 1,
  };
  const [now, found] = await Promise.all([reading.store.now(), reading.store.runs.list(filter)]);
  // Only the moment tells a run that is at work from one that is interrupted.
  const isLive = state === "running" || state === "queued" || state === "interrupted";
  const runs = isLive ? found.filter((run) => view(run, reading.viewpoint).state === state) : found;
  return { now, runs: await readCards(reading, runs.slice(0, limit)), more: runs.length > limit };
}
