import type { Reservation, ReserveOutcome } from "@nightloom/gateway";

/** Sums of prices are not exact, so a budget with less than this left is used up. */
export const DUST = 1e-9;

/** Calls in flight on one model for one set of accounts. */
export type InFlight = { model: string; accounts: string[]; calls: number; amount: number };

/** What the store holds when a batch is judged. */
export type Standing = {
  inFlight: InFlight[];
  daySpent: number;
  accountsSpent: ReadonlyMap<string, number>;
  epochs: ReadonlyMap<string, number>;
};

/** An outcome, but for the time at which a spent day frees up. */
type Judged =
  Exclude<ReserveOutcome, { kind: "day-spent" }> | { kind: "day-spent"; spent: number; limit: number };

/**
 * Judges reservations in order. A call may start while its budgets would still have something left if every
 * call in flight cost its most. Its own amount does not count against it, so a small budget is never refused
 * for a reply that might be long, and only the last call to start can pass a limit.
 */
export function judgeReservations(asked: readonly Reservation[], standing: Standing): Judged[] {
  const load = new Map<string, number>();
  const reserved = new Map<string, number>();
  let dayReserved = 0;

  function hold({ model, accounts, calls, amount }: InFlight): void {
    addTo(load, model, calls);
    for (const account of accounts) addTo(reserved, account, amount);
    dayReserved += amount;
  }

  function lackOfMoney({ budgets, dailySpend = Infinity }: Reservation): Judged | undefined {
    const { daySpent, accountsSpent } = standing;
    const accounts = budgets.map((budget) => ({ ...budget, spent: accountsSpent.get(budget.account) ?? 0 }));
    const empty = accounts.find(({ spent, limit }) => spent >= limit - DUST);
    if (empty) return { kind: "account-spent", ...empty };
    if (daySpent >= dailySpend - DUST) return { kind: "day-spent", spent: daySpent, limit: dailySpend };
    const tight =
      daySpent + dayReserved >= dailySpend - DUST ||
      accounts.some(({ account, spent, limit }) => spent + (reserved.get(account) ?? 0) >= limit - DUST);
    return tight ? { kind: "wait" } : undefined;
  }

  standing.inFlight.forEach(hold);
  return asked.map((reservation) => {
    const { model, ceiling, amount, budgets, owner } = reservation;
    const { run } = owner;
    if (run && (standing.epochs.get(run.id) ?? run.epoch) !== run.epoch) return { kind: "fenced" };
    const lack = amount > 0 ? lackOfMoney(reservation) : undefined;
    if (lack) return lack;
    if ((load.get(model) ?? 0) >= ceiling) return { kind: "slot-full" };
    hold({ model, accounts: budgets.map(({ account }) => account), calls: 1, amount });
    return { kind: "reserved" };
  });
}

export function addTo<Key>(sums: Map<Key, number>, key: Key, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}
