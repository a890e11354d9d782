import type { Kysely } from "kysely";
import { DUST } from "./judge-reservations.ts";
import type { SpendTables } from "./tables.ts";

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

export const minuteOf = (time: number): number => Math.floor(time / MINUTE);

/** The minutes of the rolling day. Each counts until all of it is 24 hours old. */
const minutes = (db: Kysely<SpendTables>, now: number) =>
  db.selectFrom("spendMinutes").where("minute", ">=", minuteOf(now - DAY));

export async function spentInDay(db: Kysely<SpendTables>, now: number): Promise<number> {
  const { cost } = await minutes(db, now)
    .select(({ fn }) => fn.sum<number | null>("cost").as("cost"))
    .executeTakeFirstOrThrow();
  return cost ?? 0;
}

/** The first time at which the rolling day holds less than `limit`; a day from now if it never will. */
export async function dayFallsBelow(db: Kysely<SpendTables>, limit: number, now: number): Promise<number> {
  if (limit <= DUST) return now + DAY;
  let kept = 0;
  for (const { minute, cost } of await minutes(db, now).selectAll().orderBy("minute", "desc").execute()) {
    kept += cost;
    if (kept >= limit - DUST) return (minute + 1) * MINUTE + DAY;
  }
  return now;
}
