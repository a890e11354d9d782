import type { Health } from "./health.ts";
import { type Claim, Picker, type Refusal } from "./picker.ts";
import type { SlotSettings } from "./slot.ts";

/** A timer cannot be set for the month that a pause may last. */
const LONGEST_TIMER_MS = 60_000;

type Settings<S> = { slots: readonly S[]; health: Health; now(): number; maxWaitMs: number };
type Need = { tokens?: number | undefined; exclude: ReadonlySet<string> };
type Waiter<S extends SlotSettings> = Need & { settle(choice: Claim<S> | Refusal): void };

/** Hands out places on slots, and lets requests wait for one in the order that they came. */
export class SlotQueue<S extends SlotSettings> {
  readonly #settings: Settings<S>;
  readonly #sizeMatters: boolean;
  readonly #picker = new Picker();
  readonly #waiting = new Set<Waiter<S>>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(settings: Settings<S>) {
    this.#settings = settings;
    this.#sizeMatters = settings.slots.some(({ context, tpm }) => context || tpm);
  }

  /** Waits while slots are full, or while the first is back within `maxWaitMs`. */
  claim(need: Need, signal: AbortSignal | undefined): Promise<Claim<S> | Refusal> {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.delete(waiter);
        reject(signal?.reason);
        this.#serve();
      };
      const settle = (choice: Claim<S> | Refusal): void => {
        signal?.removeEventListener("abort", leave);
        resolve(choice);
      };
      const waiter = { ...need, settle };
      signal?.addEventListener("abort", leave, { once: true });
      this.#waiting.add(waiter);
      this.#serve();
    });
  }

  release(claim: Claim<S>): void {
    claim.release();
    this.#serve();
  }

  #serve(): void {
    const { slots, health, maxWaitMs } = this.#settings;
    const now = this.#settings.now();
    let wakeAt = Infinity;
    for (const waiter of this.#waiting) {
      const { tokens, exclude } = waiter;
      const choice = this.#picker.claim({ slots, health, now, tokens, exclude });
      if (choice.kind === "busy" || (choice.kind === "cooling" && choice.until - now <= maxWaitMs)) {
        wakeAt = Math.min(wakeAt, choice.until ?? Infinity);
        // It would have taken any slot, so there is none for those behind it.
        if (exclude.size === 0 && !(tokens && this.#sizeMatters)) break;
        continue;
      }
      this.#waiting.delete(waiter);
      waiter.settle(choice);
    }
    clearTimeout(this.#timer);
    if (wakeAt === Infinity) return;
    this.#timer = setTimeout(() => this.#serve(), Math.min(wakeAt - now, LONGEST_TIMER_MS));
  }
}
