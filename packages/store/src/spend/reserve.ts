import { hostname } from "node:os";
import type { Reservation, ReserveOutcome } from "@nightloom/gateway";
import { type InFlight, judgeReservations } from "./judge-reservations.ts";
import { inPages, inserter, marks, type Sql } from "./plain-sql.ts";
import { dayFallsBelow, spentInDay } from "./rolling-day.ts";
import { lapse, ownerColumns } from "./settle.ts";
import { OWNER_COLUMNS, type ReservationRow } from "./tables.ts";

/** How long a reservation lasts unless it is renewed. */
export const LEASE = 30_000;

const host = hostname();
const { pid } = process;

const insertReservations = inserter<ReservationRow>("reservations", [
  ...OWNER_COLUMNS,
  "id",
  "amount",
  "likely",
  "replyTokens",
  "replyTokenCost",
  "expiresAt",
  "host",
  "pid",
]);

/** Judges reservations in order, and writes those that may go ahead. */
export async function reserve(
  sql: Sql,
  asked: Reservation[],
  inFlight: InFlight[],
  now: number,
): Promise<ReserveOutcome[]> {
  const accounts = asked.flatMap(({ budgets }) => budgets.map(({ account }) => account));
  const runs = asked.flatMap(({ owner }) => owner.run?.id ?? []);
  const judged = judgeReservations(asked, {
    inFlight,
    daySpent: await spentInDay(sql, now),
    accountsSpent: await lookUp(
      sql,
      'select account as name, cost as value from "spendAccounts" where account in',
      accounts,
    ),
    epochs: await lookUp(sql, "select id as name, epoch as value from runs where id in", runs),
  });

  const rows = asked.flatMap((reservation, at) => {
    const outcome = judged[at];
    if (outcome?.kind !== "reserved") return [];
    return Object.assign(ownerColumns(reservation), {
      id: reservation.id,
      amount: outcome.amount,
      likely: Math.min(reservation.likely, outcome.amount),
      replyTokens: reservation.replyTokens ?? 0,
      replyTokenCost: reservation.replyTokenCost ?? 0,
      expiresAt: now + LEASE,
      host,
      pid,
    });
  });
  await insertReservations(sql, rows);

  const outcomes: ReserveOutcome[] = [];
  for (const outcome of judged) {
    if (outcome.kind !== "day-spent") outcomes.push(outcome);
    else outcomes.push({ ...outcome, until: await dayFallsBelow(sql, outcome.limit - outcome.needed, now) });
  }
  return outcomes;
}

/**
 * The calls in flight, once those that nobody will settle have been charged. Where all processes are on
 * `oneMachine`, a dead one is known at once, so that a restart need not wait for its leases.
 */
export async function readInFlight(sql: Sql, oneMachine: boolean, now: number): Promise<InFlight[]> {
  type Group = Pick<ReservationRow, "model" | "accounts" | "host" | "pid" | "amount" | "expiresAt"> & {
    calls: number;
  };
  const { rows } = await sql<Group>(
    `select model, accounts, host, pid, count(*) as calls, sum(amount) as amount, min("expiresAt") as "expiresAt"
     from reservations group by model, accounts, host, pid`,
    [],
  );
  const dead = rows.filter((row) => oneMachine && row.host === host && row.pid !== pid && !isAlive(row.pid));
  if (dead.length === 0 && rows.every(({ expiresAt }) => expiresAt > now)) {
    return rows.map(({ model, accounts, calls, amount }) => ({
      model,
      accounts: JSON.parse(accounts),
      calls,
      amount,
    }));
  }
  await lapse(sql, dead, now);
  return readInFlight(sql, oneMachine, now);
}

async function lookUp(sql: Sql, query: string, names: readonly string[]): Promise<Map<string, number>> {
  const found = new Map<string, number>();
  for (const page of inPages([...new Set(names)])) {
    const { rows } = await sql<{ name: string; value: number }>(`${query} ${marks(page)}`, page);
    for (const { name, value } of rows) found.set(name, value);
  }
  return found;
}

function isAlive(other: number): boolean {
  try {
    return process.kill(other, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
