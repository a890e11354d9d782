import { DUST } from "./judge-reservations.ts";
import type { Sql } from "./plain-sql.ts";
import type { SpendTables } from "./tables.ts";

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

export const minuteOf = (time: number): number => Math.floor(time / MINUTE);

/** The spend of the rolling day. A minute counts until all of it is 24 hours old. */
export async function spentInDay(sql: Sql, now: number): Promise<number> {
  const { rows } = await sql<{ cost: number | null }>(
    'select sum(cost) as cost from "spendMinutes" where minute >= ?',
    [minuteOf(now - DAY)],
  );
  return rows[0]?.cost ?? 0;
}

/** The first time at which the rolling day holds less than `limit`; a day from now if it never will. */
export async function dayFallsBelow(sql: Sql, limit: number, now: number): Promise<number> {
  if (limit <= DUST) return now + DAY;
  const { rows } = await sql<SpendTables["spendMinutes"]>(
    'select minute, cost from "spendMinutes" where minute >= ? order by minute desc',
    [minuteOf(now - DAY)],
  );
  let kept = 0;
  for (const { minute, cost } of rows) {
    kept += cost;
    if (kept >= limit - DUST) return (minute + 1) * MINUTE + DAY;
  }
  return now;
}
