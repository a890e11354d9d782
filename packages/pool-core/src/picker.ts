import { checkClaim, checkSlot } from "./check-input.ts";
import { type Health, keysOf } from "./health.ts";
import type { Slot, SlotSettings } from "./slot.ts";
import { TokenWindow } from "./token-window.ts";

/** What a request needs, and what is known when it is made. */
export type ClaimRequest<S extends SlotSettings = Slot> = {
  /** The slots that may serve it, in file order. */
  slots: readonly S[];
  health: Health;
  /** Epoch milliseconds. */
  now: number;
  /** Its size, which must fit a slot's context and its tokens a minute. */
  tokens?: number;
  /** Models to leave out, because they were tried. */
  exclude?: ReadonlySet<string>;
  /** Models to take first, in this order, if usable. A fallback among them still yields to a primary. */
  prefer?: readonly string[];
  /** Requests that other processes have in flight, by model. */
  otherLoad?: ReadonlyMap<string, number>;
};

/** A place on a slot, held until it is released. */
export type Claim<S extends SlotSettings = Slot> = {
  kind: "claimed";
  slot: S;
  /** The health keys whose one trial request this is. Usually none. */
  trials: readonly string[];
  /** Frees the place, once. Record the outcome in health first. `tokens` corrects the count for `tpm`. */
  release(tokens?: number): void;
};

/** Why no slot was claimed. */
export type Refusal =
  /** A slot is only full, so a release may free it at any moment. `until`: when another's pause ends. */
  | { kind: "busy"; until?: number }
  /** Every slot that fits is cooling, benched or out of tokens; the first is back at `until`. */
  | { kind: "cooling"; until: number }
  /** The request fits no slot; the roomiest takes `largest` tokens. */
  | { kind: "too-large"; largest: number }
  /** No slot was offered, or all were left out. */
  | { kind: "none" };

type Usage = { load: number; window: TokenWindow };
type Seat = { usage: Usage; keys: string[] };

const NO_TRIALS: readonly string[] = [];

/** Chooses slots and counts what is in flight on them. The counts outlive a change of the pool. */
export class Picker {
  readonly #usage = new Map<string, Usage>();
  readonly #seats = new WeakMap<SlotSettings, Seat>();
  readonly #onTrial = new Set<string>();

  /** Chooses a slot and takes a place on it in one step, so that no two callers get the last place. */
  claim<S extends SlotSettings>(request: ClaimRequest<S>): Claim<S> | Refusal {
    checkClaim(request);
    const slot = this.#choose(request, false) ?? this.#choose(request, true);
    return slot ? this.#take(slot, request) : this.#explain(request);
  }

  /** The requests that this picker has in flight on a model. */
  load(model: string): number {
    return this.#usage.get(model)?.load ?? 0;
  }

  #choose<S extends SlotSettings>(request: ClaimRequest<S>, fallback: boolean): S | undefined {
    for (const model of request.prefer ?? []) {
      const slot = request.slots.find((each) => each.model === model);
      if (slot && Boolean(slot.fallback) === fallback && this.#usable(slot, request)) return slot;
    }
    let best: S | undefined;
    let bestRound = Infinity;
    let bestContext = Infinity;
    for (const slot of request.slots) {
      if (Boolean(slot.fallback) !== fallback) continue;
      const context = slot.context ?? Infinity;
      // Nothing beats an idle round but a smaller context, and this test needs no look-up.
      if (bestRound === 0 && context >= bestContext) continue;
      const round = Math.floor(this.#load(slot, request) / (slot.weight ?? 1));
      const better = round < bestRound || (round === bestRound && context < bestContext);
      if (!better || !this.#usable(slot, request)) continue;
      best = slot;
      bestRound = round;
      bestContext = context;
    }
    return best;
  }

  #usable(slot: SlotSettings, request: ClaimRequest<SlotSettings>): boolean {
    return (
      !request.exclude?.has(slot.model) &&
      (request.tokens ?? 0) <= room(slot) &&
      !this.#full(slot, request) &&
      this.#backAt(slot, request) <= request.now
    );
  }

  #full(slot: SlotSettings, request: ClaimRequest<SlotSettings>): boolean {
    if (this.#load(slot, request) >= (slot.ceiling ?? slot.weight ?? 1)) return true;
    return this.#seat(slot).keys.some((key) => {
      const cooldown = request.health.get(key)?.cooldown;
      return cooldown && (this.#onTrial.has(key) || (cooldown.trialUntil ?? 0) > request.now);
    });
  }

  #backAt(slot: SlotSettings, { health, now, tokens = 0 }: ClaimRequest<SlotSettings>): number {
    const { usage, keys } = this.#seat(slot);
    let at = slot.tpm === undefined ? now : usage.window.roomAt(tokens, slot.tpm, now);
    for (const key of keys) {
      const record = health.get(key);
      if (record) at = Math.max(at, record.cooldown?.until ?? 0, record.bench?.until ?? 0);
    }
    return at;
  }

  #take<S extends SlotSettings>(slot: S, { health, now, tokens = 0 }: ClaimRequest<S>): Claim<S> {
    const { usage, keys } = this.#seat(slot);
    const trials = health.size === 0 ? NO_TRIALS : keys.filter((key) => health.get(key)?.cooldown);
    for (const key of trials) this.#onTrial.add(key);
    const correct = slot.tpm === undefined ? undefined : usage.window.add(tokens, now);
    usage.load += 1;
    let held = true;
    const release = (actual?: number): void => {
      if (!held) return;
      held = false;
      usage.load -= 1;
      for (const key of trials) this.#onTrial.delete(key);
      if (actual !== undefined) correct?.(actual);
    };
    return { kind: "claimed", slot, trials, release };
  }

  #explain(request: ClaimRequest<SlotSettings>): Refusal {
    const offered = request.slots.filter((slot) => !request.exclude?.has(slot.model));
    if (offered.length === 0) return { kind: "none" };
    const fitting = offered.filter((slot) => (request.tokens ?? 0) <= room(slot));
    if (fitting.length === 0) {
      return { kind: "too-large", largest: offered.reduce((most, slot) => Math.max(most, room(slot)), 0) };
    }
    const later = fitting.map((slot) => this.#backAt(slot, request)).filter((at) => at > request.now);
    if (later.length === 0) return { kind: "busy" };
    const until = later.reduce((first, at) => Math.min(first, at));
    return { kind: later.length < fitting.length ? "busy" : "cooling", until };
  }

  #load(slot: SlotSettings, { otherLoad }: ClaimRequest<SlotSettings>): number {
    return this.#seat(slot).usage.load + (otherLoad?.get(slot.model) ?? 0);
  }

  #seat(slot: SlotSettings): Seat {
    let seat = this.#seats.get(slot);
    if (!seat) {
      checkSlot(slot);
      const usage = this.#usage.get(slot.model) ?? { load: 0, window: new TokenWindow() };
      seat = { usage, keys: keysOf(slot) };
      this.#usage.set(slot.model, usage);
      this.#seats.set(slot, seat);
    }
    return seat;
  }
}

/** The largest request that a slot could ever take. */
function room(slot: SlotSettings): number {
  return Math.min(slot.context ?? Infinity, slot.tpm ?? Infinity);
}
