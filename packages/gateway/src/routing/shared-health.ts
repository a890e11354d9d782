import { applyChanges, type HealthChange, type HealthRecord, leaseTrial } from "@nightloom/pool-core";
import type { GatewayOptions, HealthBook } from "../gateway.ts";
import { healthFor } from "../models/access.ts";

/** How old the copy may be before a request waits for a new one. */
const FRESH_FOR = 100;
/** More than the clocks of machines that share a store differ by. */
const SET_BACK = 600_000;

/** A copy of the stored health. Changes count here at once, and reach the store in the background. */
export class SharedHealth {
  records = new Map<string, HealthRecord>();
  readonly #book: HealthBook;
  readonly #providers: GatewayOptions["providers"];
  readonly #warn: (message: string) => void;
  readonly #now: () => number;
  #unsaved: HealthChange[] = [];
  #next: Promise<void> | undefined;
  #last = Promise.resolve();
  #readAt = -Infinity;
  #failing = false;

  constructor(
    { health, providers }: Pick<GatewayOptions, "health" | "providers">,
    warn: (message: string) => void,
    now: () => number,
  ) {
    this.#book = health;
    this.#providers = providers;
    this.#now = now;
    this.#warn = warn;
  }

  get stale(): boolean {
    return performance.now() - this.#readAt > FRESH_FOR;
  }

  change(changes: HealthChange[]): void {
    if (changes.length === 0) return;
    applyChanges(this.records, changes);
    this.#unsaved.push(...changes);
    void this.sync();
  }

  /** Saves the changes so far and reads those of other processes. Never rejects. */
  sync(): Promise<void> {
    if (!this.#next) {
      this.#next = this.#last.then(() => this.#exchange());
      this.#last = this.#next;
    }
    return this.#next;
  }

  /** Whether this process, of all that share the store, may send the trial request for these keys. */
  async winTrial(keys: readonly string[], now: number): Promise<boolean> {
    const lease = leaseTrial(keys, now);
    // The copy may be behind, so only the store is asked.
    await this.sync();
    await this.#book.change(lease.changes).catch((error: Error) => this.#fail(error));
    if (!lease.won()) await this.sync();
    return lease.won();
  }

  async #exchange(): Promise<void> {
    this.#next = undefined;
    try {
      const changes = [...this.#unsaved];
      if (changes.length > 0) await this.#book.change(changes);
      this.#unsaved = this.#unsaved.slice(changes.length);
      const records = healthFor(this.#providers, await this.#book.read());
      // A cooldown that has not begun yet is from before the clock was set back, and would last that much longer.
      for (const [key, { cooldown }] of records) {
        if (cooldown && cooldown.since > this.#now() + SET_BACK)
          this.#unsaved.push({ key, apply: ({ cooldown: _, ...rest }) => rest });
      }
      applyChanges(records, this.#unsaved);
      this.records = records;
      this.#failing = false;
    } catch (error) {
      this.#fail(error as Error);
    }
    this.#readAt = performance.now();
  }

  #fail(error: Error): void {
    if (!this.#failing) this.#warn(`Cooldowns are not shared with other processes for now: ${error.message}`);
    this.#failing = true;
  }
}
