import type { Reservation, Settlement, Tokens } from "@nightloom/gateway";
import { addTo } from "./judge-reservations.ts";
import { lostCallCost, readLongestReplies } from "./lost-calls.ts";
import { addToPeriodSums } from "./period-sums.ts";
import { inserter, marks, type Sql } from "./plain-sql.ts";
import { DAY, minuteOf } from "./rolling-day.ts";
import {
  OWNER_COLUMNS,
  type Owned,
  type ReservationRow,
  type SpendRow,
  type SpendTables,
  TOKEN_COLUMNS,
} from "./tables.ts";

/** How far back a late settlement looks for what was charged in its place. */
const LATEST_SETTLEMENT = 30 * DAY;

const adding = (table: string, key: string) =>
  `on conflict (${key}) do update set cost = "${table}".cost + excluded.cost`;
const insertSpend = inserter<SpendRow>("spend", [
  ...OWNER_COLUMNS,
  ...TOKEN_COLUMNS,
  "reservation",
  "at",
  "cost",
  "estimated",
]);
const addToMinutes = inserter<SpendTables["spendMinutes"]>(
  "spendMinutes",
  ["minute", "cost"],
  adding("spendMinutes", "minute"),
);
const addToAccounts = inserter<SpendTables["spendAccounts"]>(
  "spendAccounts",
  ["account", "cost"],
  adding("spendAccounts", "account"),
);

/** The columns that say whom a reservation, and the spend that follows it, is for. */
export function ownerColumns({ model, budgets, owner }: Reservation): Owned {
  const accounts = JSON.stringify([...new Set(budgets.map(({ account }) => account))]);
  return {
    model,
    accounts,
    runId: owner.run?.id ?? null,
    repo: owner.repo ?? null,
    issue: owner.issue ?? null,
  };
}

/** Turns reservations into spend. One that has lapsed, or was settled before, is charged anew instead. */
export async function settle(sql: Sql, settlements: Settlement[], now: number): Promise<void> {
  const ids = settlements.map(({ reservation }) => reservation.id);
  const { numAffectedRows = 0n } = await sql(`delete from reservations where id in ${marks(ids)}`, ids);
  if (numAffectedRows < ids.length) {
    const earlier = await sql<SpendRow>(
      `delete from spend where at > ? and reservation in ${marks(ids)} returning *`,
      [now - LATEST_SETTLEMENT, ...ids],
    );
    await addToSums(sql, earlier.rows, -1);
  }
  const rows = settlements.flatMap(({ reservation, billed }) =>
    billed ? spendRow(reservation.id, ownerColumns(reservation), now, billed) : [],
  );
  await insertSpend(sql, rows);
  await addToSums(sql, rows);
}

/** Charges what they likely cost for the reservations that have expired, or that a dead process holds. */
export async function lapse(
  sql: Sql,
  dead: Pick<ReservationRow, "host" | "pid">[],
  now: number,
): Promise<void> {
  const lapsed = await sql<ReservationRow>(
    `delete from reservations where "expiresAt" <= ?${" or (host = ? and pid = ?)".repeat(dead.length)} returning *`,
    [now, ...dead.flatMap(({ host, pid }) => [host, pid])],
  );
  const longest = await readLongestReplies(sql);
  const rows = lapsed.rows.map((row) => {
    const cost = lostCallCost(row, longest.get(row.model));
    return spendRow(row.id, row, Math.min(row.expiresAt, now), { cost, estimated: true });
  });
  await insertSpend(sql, rows);
  await addToSums(sql, rows);
}

function spendRow(
  reservation: string,
  { model, accounts, runId, repo, issue }: Owned,
  at: number,
  { tokens, cost, estimated }: { tokens?: Tokens; cost: number; estimated: boolean },
): SpendRow {
  // A count that a provider got wrong must not become a row that can never be written.
  const whole = (count = 0) => Math.min(Math.round(count), 2 ** 40);
  return {
    model,
    accounts,
    runId,
    repo,
    issue,
    input: whole(tokens?.input),
    cachedInput: whole(tokens?.cachedInput),
    cacheWrite: whole(tokens?.cacheWrite),
    output: whole(tokens?.output),
    reasoning: whole(tokens?.reasoning),
    reservation,
    at,
    cost,
    estimated: Number(estimated),
  };
}

async function addToSums(sql: Sql, charges: SpendRow[], sign: 1 | -1 = 1): Promise<void> {
  await addToPeriodSums(sql, charges, sign);
  const minutes = new Map<number, number>();
  const accounts = new Map<string, number>();
  for (const charge of charges) {
    addTo(minutes, minuteOf(charge.at), sign * charge.cost);
    for (const account of JSON.parse(charge.accounts) as string[])
      addTo(accounts, account, sign * charge.cost);
  }
  await addToMinutes(
    sql,
    [...minutes].map(([minute, cost]) => ({ minute, cost })),
  );
  await addToAccounts(
    sql,
    [...accounts].map(([account, cost]) => ({ account, cost })),
  );
}
