// What a call is charged when its process is lost. That process may have been too new to know how long replies get.
import type { Migration } from "../core/database.ts";
import type { Sql } from "./plain-sql.ts";
import type { ReservationRow } from "./tables.ts";

/** Every model call waits while these are read. */
const RECENT_CALLS = 10_000;

/** For each model, the most output tokens that a provider has counted for a recent call. */
export async function readLongestReplies(sql: Sql): Promise<Map<string, number>> {
  const { rows } = await sql<{ model: string; output: number }>(
    `select model, max(output) as output
      from (select model, output, estimated from spend order by at desc limit ${RECENT_CALLS}) as recent
      where estimated = 0 group by model`,
    [],
  );
  return new Map(rows.map(({ model, output }) => [model, output]));
}

/** Its likely cost with a reply as long as the longest, up to what was reserved. */
export function lostCallCost(call: ReservationRow, longestReply = 0): number {
  const further = Math.max(0, longestReply - call.replyTokens);
  return Math.min(call.amount, call.likely + further * call.replyTokenCost);
}

export const addReplyColumns: Migration = {
  name: "031-reserved-replies",
  async up({ schema }) {
    for (const name of ["replyTokens", "replyTokenCost"]) {
      await schema
        .alterTable("reservations")
        .addColumn(name, "double precision", (column) => column.notNull().defaultTo(0))
        .execute();
    }
  },
};
