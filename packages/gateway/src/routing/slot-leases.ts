import {
  type Claim,
  type HealthChange,
  Picker,
  type Refusal,
  returnTrial,
  slotState,
} from "@nightloom/pool-core";
import { current } from "../current.ts";
import type { GatewayOptions } from "../gateway.ts";
import type { GrantOptions } from "../grant.ts";
import type { Estimate } from "../money/estimate.ts";
import { Estimator } from "../money/estimator.ts";
import type { Meter, Reserved } from "../money/meter.ts";
import type { Reservation, Settlement } from "../money/spend-book.ts";
import type { ModelRequest } from "../protocols/index.ts";
import type { HangUp } from "./hang-up.ts";
import type { CallableSlot } from "./roster.ts";
import type { SharedHealth } from "./shared-health.ts";
import { WaitingRoom } from "./waiting-room.ts";

/** How long a slot that other processes have filled is left alone. */
const FULL_ELSEWHERE_FOR = 100;

/** What one attempt needs. Deadlines are on the clock of `performance.now()`. */
export type Need = {
  request: ModelRequest;
  terms: GrantOptions;
  slots: readonly CallableSlot[];
  prefer: readonly string[];
  arrival: number;
  /** Until when to wait for a cooldown to end, and for other calls to end. */
  deadlines: { cooling: number; busy: number };
  signal: HangUp;
  /** A lower output limit than this is of no use. */
  shortestReply: number | undefined;
};

/** A place on a slot, with money set aside for it. */
export type SlotLease = {
  kind: "place";
  slot: CallableSlot;
  /** The output limit that the money pays for, where that is less than the request allows. */
  paidOutput: number | undefined;
  /** Frees both. Resolves once a crash could no longer make the record fall short of the cost. */
  leave(billed: Settlement["billed"], changes: HealthChange[]): Promise<void> | undefined;
};

/** Why there is no place. */
export type NoLease = Refusal | Exclude<Reserved, { kind: "reserved" | "slot-full" }>;

type Parts = { health: SharedHealth; meter: Meter; dailySpend: GatewayOptions["dailySpend"]; now(): number };

/** Hands out places: a slot that is usable here, has room in the whole fleet, and can be paid for. */
export class SlotLeases {
  readonly #parts: Parts;
  readonly #picker = new Picker();
  readonly #room: WaitingRoom;
  readonly #fullElsewhere = new Map<string, number>();
  readonly #estimator = new Estimator();

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#room = new WaitingRoom(() => parts.health.stale && parts.health.sync());
  }

  async take(need: Need): Promise<SlotLease | NoLease> {
    const { health } = this.#parts;
    for (;;) {
      if (health.stale) await health.sync();
      const claim = await this.#claim(need);
      if (claim.kind !== "claimed") return claim;
      if (claim.trials.length > 0 && !(await health.winTrial(claim.trials, this.#parts.now()))) {
        this.#release(claim, 0);
        continue;
      }
      const place = await this.#pay(claim, need);
      if (place) return place;
    }
  }

  #claim({ request, slots, prefer, arrival, deadlines, signal }: Need) {
    const { health, now } = this.#parts;
    const tokens = request.promptTokens;
    const otherLoad = this.#fullElsewhere;
    return this.#room.enter({
      arrival,
      slots,
      signal,
      claim: () =>
        this.#picker.claim({ slots, prefer, tokens, otherLoad, health: health.records, now: now() }),
      endures: (refusal) =>
        refusal.kind === "cooling"
          ? performance.now() + refusal.until - now() < deadlines.cooling
          : refusal.kind === "busy" && performance.now() < deadlines.busy,
    });
  }

  /** Gives nothing when the slot turns out not to be usable after all. */
  async #pay(claim: Claim<CallableSlot>, need: Need): Promise<SlotLease | NoLease | undefined> {
    const { meter, health, dailySpend, now } = this.#parts;
    const { slot } = claim;
    const { request, terms, shortestReply } = need;
    const estimate = this.#estimator.estimate(request, slot.model, slot.facts, now(), shortestReply);
    const reservation = this.#reservation(slot, estimate, terms);
    const limits = () => ({ budgets: current(terms.budgets) ?? [], dailySpend: current(dailySpend) });
    const giveUp = () => need.signal.aborted || performance.now() >= need.deadlines.busy;
    const outcome = await meter.reserve(reservation, limits, giveUp);
    if (outcome.kind !== "reserved") {
      if (outcome.kind === "slot-full") this.#avoid(slot);
      health.change(returnTrial(claim.trials));
      this.#release(claim, 0);
      return outcome.kind === "slot-full" ? undefined : outcome;
    }

    reservation.likely = Math.min(reservation.likely, outcome.amount);
    const leave: SlotLease["leave"] = (counted, changes) => {
      // A provider may finish, and bill, a reply that is not streamed, although its client has left.
      const isAbandoned = counted?.estimated && need.signal.aborted && !need.request.stream;
      const billed = isAbandoned ? { ...counted, cost: Math.max(counted.cost, reservation.likely) } : counted;
      // In this order, whoever gets the place next sees what this call proved and what it cost.
      health.change([...changes, ...returnTrial(claim.trials)]);
      meter.settle({ reservation, billed });
      const { cost = 0, tokens } = billed ?? {};
      this.#estimator.learn({ reservation, billed });
      this.#release(claim, tokens && tokens.input + tokens.cachedInput + tokens.cacheWrite + tokens.output);
      return cost > reservation.likely ? meter.flush() : undefined;
    };
    const cooled = health.records.size > 0 && slotState(slot, health.records, now()).state !== "ready";
    if (!cooled && !need.signal.aborted)
      return { kind: "place", slot, paidOutput: estimate.limitFor(outcome.amount), leave };
    void leave(undefined, []);
    return undefined;
  }

  #reservation({ model, ceiling }: CallableSlot, estimate: Estimate, terms: GrantOptions): Reservation {
    return {
      id: this.#parts.meter.nextId(),
      model,
      ceiling,
      amount: estimate.amount,
      least: estimate.least,
      likely: estimate.likely,
      replyTokens: estimate.replyTokens,
      replyTokenCost: estimate.replyTokenCost,
      budgets: [],
      owner: { run: terms.run, repo: terms.repo, issue: terms.issue },
    };
  }

  #avoid({ model, ceiling }: CallableSlot): void {
    this.#fullElsewhere.set(model, ceiling);
    setTimeout(() => this.#fullElsewhere.delete(model), FULL_ELSEWHERE_FOR).unref();
  }

  #release(claim: Claim, tokens: number | undefined): void {
    claim.release(tokens);
    this.#room.advance();
  }
}
