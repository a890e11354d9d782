import type { Tokens } from "../protocols/token-counts.ts";

/** A limit in US$ on all that was ever charged to an account. */
export type Budget = { account: string; limit: number };

/** Whom a call is for. A call for a run is refused once that run's epoch has moved on. */
export type SpendOwner = { run?: { id: string; epoch: number }; repo?: string; issue?: number };

/** Money and a place on a slot, set aside before a request is sent. */
export type Reservation = {
  id: string;
  model: string;
  /** The most reservations that the model may have, over all processes. */
  ceiling: number;
  /** The most that the call can cost. */
  amount: number;
  /** The least that it can be held to, by a shorter reply. Left out: `amount`. */
  least?: number;
  /** What it is charged if its process dies before settling it. */
  likely: number;
  /** The reply that `likely` counts, and the cost of each token more, for a book that knows of a longer one. */
  replyTokens?: number;
  replyTokenCost?: number;
  budgets: readonly Budget[];
  dailySpend?: number | undefined;
  owner: SpendOwner;
};

/** The end of a reservation. Without `billed` it cost nothing and leaves no record. */
export type Settlement = {
  reservation: Reservation;
  billed?: { tokens: Tokens; cost: number; estimated: boolean } | undefined;
};

/** The answer to a reservation. */
export type ReserveOutcome =
  /** `amount` is less than was asked for where a budget has no more left. */
  | { kind: "reserved"; amount: number }
  /** The slot is at its ceiling, counting the calls of all processes. */
  | { kind: "slot-full" }
  /** Calls in flight may use up a budget; ask again when one has settled. */
  | { kind: "wait" }
  /** What is left of the budget is less than `needed`. */
  | { kind: "account-spent"; account: string; spent: number; limit: number; needed: number }
  | { kind: "day-spent"; spent: number; limit: number; needed: number; until: number }
  | { kind: "fenced" };

/** Where spend is kept. A reservation lapses into spend when nobody has renewed it for 30 seconds. */
export type SpendBook = {
  /** Settles, then reserves in order, in one transaction. Settling twice counts once. */
  commit(batch: { settle: Settlement[]; reserve: Reservation[] }): Promise<ReserveOutcome[]>;
  /** Extends the leases of these reservations. */
  renew(ids: string[]): Promise<void>;
};
