import { type Health, slotState } from "@nightloom/pool-core";
import { LRUCache } from "lru-cache";
import type { GatewayEvent } from "../events.ts";
import type { Ending } from "./ending.ts";
import type { CallableSlot, Selected } from "./roster.ts";
import { wordWait } from "./word-wait.ts";

/** A pause this short is sat out, and is no news. */
const UNNOTICED = 10_000;

/** Tells the gateway's owner when something changes, and not each time that a request meets it. */
export class Announcer {
  readonly tell: (event: GatewayEvent) => void;
  readonly #cooling = new Map<string, number>();
  readonly #exhausted = new Set<string>();
  readonly #unpriced = new Set<string>();
  readonly #adjustments = new LRUCache<string, true>({ max: 500 });
  #daySpentUntil = 0;

  constructor(tell: (event: GatewayEvent) => void) {
    this.tell = tell;
  }

  using({ model, facts: { price } }: CallableSlot): void {
    if (price.source !== "unknown" || this.#unpriced.has(model)) return;
    this.#unpriced.add(model);
    const message = `The price of ${model} is unknown, so it is charged a cautious $${price.input} for a million tokens in and $${price.output} out. Set its price under models in nightloom.yaml.`;
    this.tell({ kind: "unknown-price", model, message });
  }

  /** A request had to be changed for its model. */
  adjusted(message: string): void {
    if (this.#adjustments.has(message)) return;
    this.#adjustments.set(message, true);
    this.tell({ kind: "degraded", message });
  }

  /** After an attempt on a slot has been put on its record. */
  tried(slot: CallableSlot, health: Health, now: number): void {
    if (health.size + this.#cooling.size === 0) return;
    const { model, notify = true } = slot;
    const state = slotState(slot, health, now);
    if (state.state === "cooling" && (this.#cooling.get(model) ?? 0) <= now) {
      const { until, reason } = state;
      if (until - now <= UNNOTICED) return;
      this.#cooling.set(model, until);
      const message = `${model} is cooling for ${wordWait(until - now)} (${reason})`;
      this.tell({ kind: "slot-cooling", model, until, notify, message });
    } else if (state.state === "ready" && !state.trial && this.#cooling.delete(model)) {
      this.tell({ kind: "slot-back", model, notify, message: `${model} answers again.` });
    }
  }

  ended(ending: Ending, { selector, slots }: Selected, health: Health, now: number): void {
    if (ending.kind === "answered" && this.#exhausted.delete(selector)) {
      this.tell({ kind: "pool-back", selector, message: `${selector} answers again.` });
    }
    if (ending.kind !== "refused" || !("until" in ending.refusal)) return;
    const { kind, until, message } = ending.refusal;
    if (kind === "budget" && this.#daySpentUntil <= now) {
      this.#daySpentUntil = until;
      this.tell({ kind: "day-spent", until, message });
    }
    const away = (slot: CallableSlot) => slotState(slot, health, now).state !== "ready";
    if (kind === "exhausted" && !this.#exhausted.has(selector) && slots.every(away)) {
      this.#exhausted.add(selector);
      this.tell({ kind: "pool-exhausted", selector, until, message });
    }
  }
}
