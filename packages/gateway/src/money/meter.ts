import { randomBytes } from "node:crypto";
import type { Reservation, ReserveOutcome, Settlement, SpendBook } from "./spend-book.ts";

const RENEW_EVERY = 10_000;
/** How soon to ask again when only another process can change the answer. */
const RETRY_AFTER = 200;
const MOST_TURNS = 4;

/** The answer to a reservation. `wait` means that the caller's patience ran out first. */
export type Reserved = ReserveOutcome | { kind: "unrecorded"; message: string };

type Asking = {
  reservation: Reservation;
  limits(): Pick<Reservation, "budgets" | "dailySpend">;
  giveUp(): boolean;
  resolve(outcome: Reserved): void;
};

/** Writes reservations and settlements to the book: all that gathered meanwhile in one transaction. */
export class Meter {
  readonly #book: SpendBook;
  readonly #warn: (message: string) => void;
  readonly #prefix = randomBytes(9).toString("base64url");
  readonly #open = new Set<string>();
  readonly #renewal = setInterval(() => this.#renew(), RENEW_EVERY).unref();
  #count = 0;
  #asking: Asking[] = [];
  #settling: Settlement[] = [];
  #next: Promise<void> | undefined;
  #last = Promise.resolve();
  #soon: NodeJS.Timeout | undefined;
  #retry: NodeJS.Timeout | undefined;
  #failing = false;
  #closed = false;

  constructor(book: SpendBook, warn: (message: string) => void) {
    this.#book = book;
    this.#warn = warn;
  }

  /** A name for a reservation that no other process will use. */
  nextId(): string {
    return `${this.#prefix}-${this.#count++}`;
  }

  /**
   * Reserves. While calls in flight may use up a budget, it keeps its place in line until `giveUp`.
   * Each time that the book is asked, the reservation is given the `limits` that hold then.
   */
  reserve(reservation: Reservation, limits: Asking["limits"], giveUp: () => boolean): Promise<Reserved> {
    return new Promise((resolve) => {
      this.#asking.push({ reservation, limits, giveUp, resolve });
      void this.flush();
    });
  }

  /** Ends a reservation. The settlement goes before any new reservation, and is kept while the book is away. */
  settle(settlement: Settlement): void {
    this.#settling.push(settlement);
    // A lone call is settled while its client reads the reply. Under load, the next reservation takes it along.
    if (this.#open.size <= 1) void this.flush();
    else this.#soon ??= setTimeout(() => this.flush(), 1);
  }

  /** Resolves once all that was asked so far has been offered to the book. Never rejects. */
  flush(): Promise<void> {
    if (!this.#next) {
      this.#next = this.#last.then(() => this.#gather()).then(() => this.#commit());
      this.#last = this.#next;
    }
    return this.#next;
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#renewal);
    clearTimeout(this.#retry);
    await this.flush();
  }

  /** Lets the event loop turn for as long as each turn brings more, since a transaction costs more than a row. */
  async #gather(): Promise<void> {
    if (this.#open.size === 0) return;
    for (let turn = 0, size = -1; turn < MOST_TURNS && size < this.#size(); turn++) {
      size = this.#size();
      await new Promise(setImmediate);
    }
  }

  #size(): number {
    return this.#asking.length + this.#settling.length;
  }

  async #commit(): Promise<void> {
    const asking = this.#asking;
    const settle = this.#settling;
    this.#asking = [];
    this.#settling = [];
    this.#next = undefined;
    clearTimeout(this.#soon);
    this.#soon = undefined;
    if (asking.length + settle.length === 0) return;
    try {
      const reserve = asking.map(({ reservation, limits }) => Object.assign(reservation, limits()));
      const outcomes = await this.#book.commit({ settle, reserve });
      this.#failing = false;
      for (const { reservation } of settle) this.#open.delete(reservation.id);
      this.#answer(asking, outcomes);
    } catch (error) {
      this.#fail(asking, settle, error as Error);
    }
  }

  #answer(asking: Asking[], outcomes: ReserveOutcome[]): void {
    const waiting = asking.filter((each, at) => {
      const outcome = outcomes[at] as ReserveOutcome;
      if (outcome.kind === "wait" && !each.giveUp()) return true;
      if (outcome.kind === "reserved") this.#open.add(each.reservation.id);
      each.resolve(outcome);
      return false;
    });
    if (waiting.length === 0) return;
    this.#asking = waiting.concat(this.#asking);
    this.#retryLater();
  }

  #fail(asking: Asking[], settle: Settlement[], error: Error): void {
    const message = `Spend cannot be recorded, so nothing is spent: ${error.message}`;
    // A connection that is lost while committing may have left the reservations behind.
    const doubtful = this.#failing ? [] : asking.map(({ reservation }) => ({ reservation }));
    this.#settling = [...settle, ...doubtful, ...this.#settling];
    for (const { resolve } of asking) resolve({ kind: "unrecorded", message });
    if (!this.#failing) this.#warn(message);
    this.#failing = true;
    this.#retryLater();
  }

  #retryLater(): void {
    clearTimeout(this.#retry);
    if (!this.#closed) this.#retry = setTimeout(() => this.flush(), RETRY_AFTER);
  }

  #renew(): void {
    if (this.#open.size === 0) return;
    this.#book.renew([...this.#open]).catch((error: Error) => {
      if (!this.#failing)
        this.#warn(`The reservations of calls in flight could not be renewed: ${error.message}`);
    });
  }
}
