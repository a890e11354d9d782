import { unescape as percentDecoded } from "node:querystring";
import { SHOWN_STATES } from "@nightloom/runs";
import { Refusal } from "../refusal.ts";
import type { Reading } from "../source.ts";
import { layOutDiff } from "./diff.ts";
import { listRuns, WORDS } from "./list-runs.ts";
import { readOverview } from "./overview.ts";
import { readRun } from "./run.ts";
import { readSpend } from "./spend.ts";

function wholeNumber(query: URLSearchParams, name: string, least: number, most: number): number | undefined {
  const text = query.get(name);
  if (!text) return undefined;
  const value = Number(text);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new Refusal(400, `${name} must be a whole number from ${least} to ${most}.`);
}

function oneOf<Word>(query: URLSearchParams, name: string, words: readonly Word[]): Word | undefined {
  const text = query.get(name);
  const word = words.find((known) => known === text);
  if (text && !word) throw new Refusal(400, `${name} must be one of ${words.join(", ")}.`);
  return word;
}

/** Answers a request of the read API. */
export async function answer(reading: Reading, { pathname, searchParams: query }: URL): Promise<unknown> {
  const offsetMinutes = wholeNumber(query, "offset", -1440, 1440) ?? 0;
  if (pathname === "/api/overview") return readOverview(reading, offsetMinutes);
  if (pathname === "/api/runs")
    return listRuns(reading, {
      limit: wholeNumber(query, "limit", 1, 1000) ?? 50,
      issue: wholeNumber(query, "issue", 1, Number.MAX_SAFE_INTEGER),
      state: oneOf(query, "state", SHOWN_STATES),
      shown: oneOf(query, "shown", WORDS),
    });
  if (pathname === "/api/spend")
    return readSpend(reading, {
      days: wholeNumber(query, "days", 1, 366) ?? 7,
      offsetMinutes,
      skip: wholeNumber(query, "skip", 0, 1_000_000) ?? 0,
      limit: wholeNumber(query, "limit", 1, 1000) ?? 12,
    });

  const [, id, diff] = /^\/api\/runs\/([^/]+)(\/diff)?$/.exec(percentDecoded(pathname)) ?? [];
  if (!id) throw new Refusal(404, "There is nothing at this address.");
  const run = await reading.store.runs.get(id);
  if (!run) throw new Refusal(404, `No run is called "${id}".`);
  if (!diff) return readRun(reading, run);
  const found = await reading.diff(run);
  const laidOut = "text" in found ? layOutDiff(found.text) : { files: [], note: found.reason };
  return { commit: run.work.head ?? "", ...laidOut };
}
