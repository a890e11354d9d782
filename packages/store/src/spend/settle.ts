import type { Reservation, Settlement } from "@nightloom/gateway";
import type { Kysely } from "kysely";
import { addTo } from "./judge-reservations.ts";
import { DAY, minuteOf } from "./rolling-day.ts";
import type { SpendRow, SpendTables } from "./tables.ts";

type Tx = Kysely<SpendTables>;

/** How far back a late settlement looks for what was charged in its place. */
const LATEST_SETTLEMENT = 30 * DAY;
const NO_TOKENS = { input: 0, cachedInput: 0, cacheWrite: 0, output: 0, reasoning: 0 };

/** Splits rows so that no statement has more parameters than SQLite takes. */
export function inPages<Row>(rows: readonly Row[]): Row[][] {
  const pages: Row[][] = [];
  for (let at = 0; at < rows.length; at += 200) pages.push(rows.slice(at, at + 200));
  return pages;
}

/** The columns that say whom a reservation, and the spend that follows it, is for. */
export function ownerColumns({ model, budgets, owner }: Reservation) {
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
export async function settle(tx: Tx, settlements: Settlement[], now: number): Promise<void> {
  const ids = settlements.map(({ reservation }) => reservation.id);
  const { numDeletedRows } = await tx.deleteFrom("reservations").where("id", "in", ids).executeTakeFirst();
  if (numDeletedRows < ids.length) {
    const earlier = await tx
      .deleteFrom("spend")
      .where("at", ">", now - LATEST_SETTLEMENT)
      .where("reservation", "in", ids)
      .returning(["at", "cost", "accounts"])
      .execute();
    await addToSums(
      tx,
      earlier.map((row) => ({ ...row, cost: -row.cost })),
    );
  }
  const rows = settlements.flatMap(({ reservation, billed }): SpendRow[] => {
    if (!billed) return [];
    const { tokens, cost, estimated } = billed;
    return [
      {
        ...ownerColumns(reservation),
        input: whole(tokens.input),
        cachedInput: whole(tokens.cachedInput),
        cacheWrite: whole(tokens.cacheWrite),
        output: whole(tokens.output),
        reasoning: whole(tokens.reasoning),
        reservation: reservation.id,
        at: now,
        cost,
        estimated: Number(estimated),
      },
    ];
  });
  await charge(tx, rows);
}

/** Charges what they likely cost for the reservations that have expired, or whose process here has died. */
export async function lapse(tx: Tx, dead: { host: string; pid: number }[], now: number): Promise<void> {
  const lapsed = await tx
    .deleteFrom("reservations")
    .where((eb) => eb.or([eb("expiresAt", "<=", now), ...dead.map(({ host, pid }) => eb.and({ host, pid }))]))
    .returning(["id", "likely", "expiresAt", "model", "accounts", "runId", "repo", "issue"])
    .execute();
  const rows = lapsed.map(({ id, likely, expiresAt, ...owner }) => {
    return {
      ...owner,
      ...NO_TOKENS,
      reservation: id,
      at: Math.min(expiresAt, now),
      cost: likely,
      estimated: 1,
    };
  });
  for (const page of inPages(rows)) await charge(tx, page);
}

/** A count that a provider got wrong must not become a row that can never be written. */
const whole = (count: number): number => Math.min(Math.round(count), 2 ** 40);

async function charge(tx: Tx, rows: SpendRow[]): Promise<void> {
  if (rows.length === 0) return;
  await tx.insertInto("spend").values(rows).execute();
  await addToSums(tx, rows);
}

async function addToSums(tx: Tx, rows: Pick<SpendRow, "at" | "cost" | "accounts">[]): Promise<void> {
  const minutes = new Map<number, number>();
  const accounts = new Map<string, number>();
  for (const row of rows) {
    addTo(minutes, minuteOf(row.at), row.cost);
    for (const account of JSON.parse(row.accounts) as string[]) addTo(accounts, account, row.cost);
  }
  if (minutes.size > 0) {
    await tx
      .insertInto("spendMinutes")
      .values([...minutes].map(([minute, cost]) => ({ minute, cost })))
      .onConflict((conflict) =>
        conflict
          .column("minute")
          .doUpdateSet((eb) => ({ cost: eb("spendMinutes.cost", "+", eb.ref("excluded.cost")) })),
      )
      .execute();
  }
  if (accounts.size > 0) {
    await tx
      .insertInto("spendAccounts")
      .values([...accounts].map(([account, cost]) => ({ account, cost })))
      .onConflict((conflict) =>
        conflict
          .column("account")
          .doUpdateSet((eb) => ({ cost: eb("spendAccounts.cost", "+", eb.ref("excluded.cost")) })),
      )
      .execute();
  }
}
