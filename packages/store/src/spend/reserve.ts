import { hostname } from "node:os";
import type { Reservation, ReserveOutcome } from "@nightloom/gateway";
import type { Kysely } from "kysely";
import { type InFlight, judgeReservations } from "./judge-reservations.ts";
import { dayFallsBelow, spentInDay } from "./rolling-day.ts";
import { inPages, lapse, ownerColumns } from "./settle.ts";
import type { SpendTables } from "./tables.ts";

type Tx = Kysely<SpendTables>;

/** How long a reservation lasts unless it is renewed. */
export const LEASE = 30_000;

const HERE = { host: hostname(), pid: process.pid };

/** Judges reservations in order, and writes those that may go ahead. */
export async function reserve(
  tx: Tx,
  asked: Reservation[],
  inFlight: InFlight[],
  now: number,
): Promise<ReserveOutcome[]> {
  const judged = judgeReservations(asked, {
    inFlight,
    daySpent: await spentInDay(tx, now),
    accountsSpent: await readAccounts(
      tx,
      asked.flatMap(({ budgets }) => budgets.map(({ account }) => account)),
    ),
    epochs: await readEpochs(
      tx,
      asked.flatMap(({ owner }) => owner.run?.id ?? []),
    ),
  });

  const rows = asked
    .filter((_, at) => judged[at]?.kind === "reserved")
    .map((reservation) => {
      const { id, amount, likely } = reservation;
      return { ...ownerColumns(reservation), ...HERE, id, amount, likely, expiresAt: now + LEASE };
    });
  for (const page of inPages(rows)) await tx.insertInto("reservations").values(page).execute();

  const outcomes: ReserveOutcome[] = [];
  for (const outcome of judged) {
    if (outcome.kind !== "day-spent") outcomes.push(outcome);
    else outcomes.push({ ...outcome, until: await dayFallsBelow(tx, outcome.limit, now) });
  }
  return outcomes;
}

/**
 * The calls in flight, once those that nobody will settle have been charged. Where all processes are on
 * `oneMachine`, a dead one is known at once, so that a restart need not wait for its leases.
 */
export async function readInFlight(tx: Tx, oneMachine: boolean, now: number): Promise<InFlight[]> {
  const groups = await tx
    .selectFrom("reservations")
    .select(({ fn }) => [
      "model",
      "accounts",
      "host",
      "pid",
      fn.countAll<number>().as("calls"),
      fn.sum<number>("amount").as("amount"),
      fn.min("expiresAt").as("expiresAt"),
    ])
    .groupBy(["model", "accounts", "host", "pid"])
    .execute();
  const dead = groups.filter(({ host, pid }) => oneMachine && host === HERE.host && !isAlive(pid));
  if (dead.length === 0 && groups.every(({ expiresAt }) => expiresAt > now)) {
    return groups.map((group) => ({ ...group, accounts: JSON.parse(group.accounts) }));
  }
  await lapse(tx, dead, now);
  return readInFlight(tx, oneMachine, now);
}

/** What each of these accounts has been charged; one that has no row has been charged nothing. */
export async function readAccounts(db: Tx, accounts: readonly string[]): Promise<Map<string, number>> {
  const spent = new Map<string, number>();
  for (const page of inPages([...new Set(accounts)])) {
    const rows = await db.selectFrom("spendAccounts").selectAll().where("account", "in", page).execute();
    for (const { account, cost } of rows) spent.set(account, cost);
  }
  return spent;
}

async function readEpochs(tx: Tx, ids: string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const rows = await tx
    .selectFrom("runs")
    .select(["id", "epoch"])
    .where("id", "in", [...new Set(ids)])
    .execute();
  return new Map(rows.map(({ id, epoch }) => [id, epoch]));
}

function isAlive(pid: number): boolean {
  try {
    return pid === HERE.pid || process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
