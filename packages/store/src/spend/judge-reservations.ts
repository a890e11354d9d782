import type { Reservation, ReserveOutcome } from "@nightloom/gateway";

/** Sums of prices are not exact, so a budget with less than this left is used up. */
export const DUST = 1e-9;

/** Calls in flight on one model for one set of accounts. */
export type InFlight = { model: string; accounts: string[]; calls: number; amount: number };

/** What the store holds when a batch is judged. */
export type SpendSnapshot = {
  inFlight: InFlight[];
  daySpent: number;
  accountsSpent: ReadonlyMap<string, number>;
  epochs: ReadonlyMap<string, number>;
};

/** An outcome, but for the time at which a spent day frees up. */
type Judged =
  | Exclude<ReserveOutcome, { kind: "day-spent" }>
  | { kind: "day-spent"; spent: number; limit: number; needed: number };

/**
 * Judges reservations in order. What is spent and reserved never adds up to more than a limit. A call that
 * may cost more than its budgets have left is given what is left, if that covers its `least`.
 */
export function judgeReservations(asked: readonly Reservation[], standing: SpendSnapshot): Judged[] {
  const load = new Map<string, number>();
  const reserved = new Map<string, number>();
  let dayReserved = 0;

  function hold({ model, accounts, calls, amount }: InFlight): void {
    addTo(load, model, calls);
    for (const account of accounts) addTo(reserved, account, amount);
    dayReserved += amount;
  }

  function judgeMoney(reservation: Reservation): Judged {
    const { amount, least: needed = amount, budgets, dailySpend = Infinity } = reservation;
    if (amount === 0) return { kind: "reserved", amount };
    const isShort = (left: number) => left <= DUST || left < needed - DUST;

    let left = dailySpend - standing.daySpent;
    let free = left - dayReserved;
    for (const { account, limit } of budgets) {
      const spent = standing.accountsSpent.get(account) ?? 0;
      if (isShort(limit - spent)) return { kind: "account-spent", account, spent, limit, needed };
      left = Math.min(left, limit - spent);
      free = Math.min(free, limit - spent - (reserved.get(account) ?? 0));
    }
    if (isShort(left)) return { kind: "day-spent", spent: standing.daySpent, limit: dailySpend, needed };

    // A reply is shortened only for money that is gone, never for money that other calls may give back.
    const given = Math.min(amount, left);
    return given <= free + DUST ? { kind: "reserved", amount: given } : { kind: "wait" };
  }

  standing.inFlight.forEach(hold);
  return asked.map((reservation) => {
    const { model, ceiling, budgets, owner } = reservation;
    const { run } = owner;
    if (run && (standing.epochs.get(run.id) ?? run.epoch) !== run.epoch) return { kind: "fenced" };
    const judged = judgeMoney(reservation);
    if (judged.kind !== "reserved") return judged;
    if ((load.get(model) ?? 0) >= ceiling) return { kind: "slot-full" };
    hold({ model, accounts: budgets.map(({ account }) => account), calls: 1, amount: judged.amount });
    return judged;
  });
}

export function addTo<Key>(sums: Map<Key, number>, key: Key, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}
