import type { Claim, Refusal } from "@nightloom/pool-core";
import type { HangUp } from "./hang-up.ts";
import type { CallableSlot } from "./roster.ts";

/** How often to look for what no release announces: a cooldown's end, or another process's doing. */
const LOOK_EVERY = 50;
/** Each waiter holds its body in memory; past this many, a request is served at once or refused. */
const LONGEST_LINE = 4096;

type Result = Claim<CallableSlot> | Refusal;

/** A request that wants a slot. */
export type Waiter = {
  /** When it arrived. A request that fails over keeps its place. */
  arrival: number;
  /** Waiters with the same array want the same slots. */
  slots: readonly CallableSlot[];
  signal: HangUp;
  claim(): Result;
  /** Whether it would go on waiting after this refusal. */
  endures(refusal: Refusal): boolean;
};

/** Gives slots to requests in the order of their arrival. */
export class WaitingRoom {
  readonly #look: () => void;
  #line: (Waiter & { resolve(result: Result): void })[] = [];
  #timer: NodeJS.Timeout | undefined;

  /** `look` is called now and then while anyone waits. */
  constructor(look: () => void) {
    this.#look = look;
  }

  /** Resolves with a claim, or with the last refusal once the waiter has given up. */
  enter(waiter: Waiter): Promise<Result> | Result {
    const direct = this.#line.length === 0 && !waiter.signal.aborted ? waiter.claim() : undefined;
    if (direct?.kind === "claimed") return direct;
    return new Promise((resolve) => {
      const after = this.#line.findLastIndex((other) => other.arrival <= waiter.arrival);
      const endures = this.#line.length < LONGEST_LINE ? waiter.endures : () => false;
      this.#line.splice(after + 1, 0, { ...waiter, endures, resolve });
      this.advance();
    });
  }

  /** Lets in everyone for whom there is a place now. */
  advance(): void {
    if (this.#line.length === 0) return;
    const busy = new Map<Waiter["slots"], Refusal>();
    this.#line = this.#line.filter((waiter) => {
      const result = waiter.signal.aborted
        ? ({ kind: "none" } as const)
        : (busy.get(waiter.slots) ?? waiter.claim());
      if (result.kind === "busy") busy.set(waiter.slots, result);
      if (result.kind !== "claimed" && waiter.endures(result)) return true;
      waiter.resolve(result);
      return false;
    });
    if (this.#line.length > 0) this.#timer ??= setTimeout(() => this.#tick(), LOOK_EVERY);
  }

  #tick(): void {
    this.#timer = undefined;
    if (this.#line.length > 0) this.#look();
    this.advance();
  }
}
