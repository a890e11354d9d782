import type { Patience } from "../gateway.ts";
import { replyLimit } from "../money/estimate.ts";
import type { ModelRequest } from "../protocols/index.ts";
import type { Attempt, Cause } from "./attempt.ts";
import { CANCELLED, type Ending } from "./ending.ts";
import type { CallableSlot } from "./roster.ts";
import type { SlotLease } from "./slot-leases.ts";

/**
 * Who is asking, which decides what the `model` of a request means. The `owner` of the gateway's own token
 * gets what it names. An `agent` may name anything and is served from its grant. A `question` gets what it
 * names, if that is within its grant.
 */
export type Caller = "owner" | "agent" | "question";

const MAY_PASS: Cause[] = ["rate-limit", "overloaded", "server"];
/** How often one slot is tried. Whoever asks a question can turn to another model, so it is told sooner. */
const MOST_TRIES: Record<Caller, number> = { owner: 5, agent: 5, question: 3 };
/** Each try is another draw, and a model that misses three in a row will go on missing. */
const MOST_MALFORMED = 3;

type Setting = {
  request: ModelRequest;
  caller: Caller;
  patience: Patience;
  isReady(slot: CallableSlot): boolean;
};

/** One request's search for an answer: the slots that it may still try, and what each attempt means for it. */
export class Search {
  /** How long it may wait for cooldowns, in all. */
  pause: number;
  /** A lower output limit than this has been tried, and was too low. */
  shortestReply: number | undefined;
  /** A model's refusal to answer, which is the reply unless another model gives a better one. */
  declined: Ending | undefined;
  readonly #setting: Setting;
  readonly #failures: CallableSlot[] = [];
  #untried: readonly CallableSlot[];
  #again: CallableSlot[] = [];
  #firstFailureAt: number | undefined;

  constructor(slots: readonly CallableSlot[], setting: Setting) {
    this.#untried = slots;
    this.#setting = setting;
    this.pause = setting.patience.queue;
  }

  /** The slots to choose from now. One that has failed gets another turn only when no other is ready. */
  slots(): readonly CallableSlot[] {
    const hasFresh = this.#again.length === 0 || this.#untried.some(this.#setting.isReady);
    return hasFresh ? this.#untried : [...this.#untried, ...this.#again];
  }

  /** Whether a slot that has not been tried could take over from this one now. */
  hasStandIn(slot: CallableSlot): boolean {
    return this.#untried.some((other) => other !== slot && this.#setting.isReady(other));
  }

  /** Whether a reply is a refusal that another model should get the chance to better. */
  passesOver(result: Attempt, slot: CallableSlot): boolean {
    return result.kind === "answered" && result.finish === "filter" && !result.seen && this.hasStandIn(slot);
  }

  /** How the request ends with this attempt; nothing if it goes on. `at` is a time in milliseconds. */
  after(result: Attempt, place: Pick<SlotLease, "slot" | "paidOutput">, at: number): Ending | undefined {
    const { slot, paidOutput } = place;
    const { model } = slot;
    if (result.kind === "cancelled") return CANCELLED;
    if (result.kind === "failed") {
      if (result.seen) return { kind: "cut", message: `${model} broke off its reply: ${result.detail}` };
      return void this.#failed(result, slot, at);
    }
    const answer: Ending = { kind: "answered", model, body: result.body };
    if (this.passesOver(result, slot)) {
      this.declined ??= answer;
      return void this.#drop(slot, 0);
    }
    if (paidOutput === undefined || !this.#isCutShort(result, slot, paidOutput)) return answer;
    // An agent would take half a reply for the end of its work. A budget that cannot pay for more says so.
    this.shortestReply = paidOutput * 2;
    return undefined;
  }

  #failed({ cause, failure }: Attempt & { kind: "failed" }, slot: CallableSlot, at: number): void {
    const { caller, patience } = this.#setting;
    this.#drop(slot, cause === "context-overflow" ? (slot.facts.context ?? 0) : 0);
    // A run that is parked starts its agent again, so it sits out a limit of the minute.
    if (caller === "agent" && cause === "rate-limit" && failure.retryAfterMs !== null) {
      this.pause = patience.queue * 2;
    }
    this.#firstFailureAt ??= at;
    this.#failures.push(slot);
    const tries = this.#failures.filter((other) => other === slot).length;
    const hasTime = at - this.#firstFailureAt < this.pause && tries < MOST_TRIES[caller];
    const isWorthIt =
      cause === "malformed-call" ? tries < MOST_MALFORMED : hasTime && MAY_PASS.includes(cause);
    if (isWorthIt) this.#again.push(slot);
  }

  /** Leaves out a slot, and all whose context is no larger than `outgrown`. */
  #drop(slot: CallableSlot, outgrown: number): void {
    const stays = (other: CallableSlot) => other !== slot && (other.facts.context ?? Infinity) > outgrown;
    this.#untried = this.#untried.filter(stays);
    this.#again = this.#again.filter(stays);
  }

  /** Whether an agent's reply ran into a limit that only the budget set. */
  #isCutShort({ finish }: Attempt & { kind: "answered" }, slot: CallableSlot, paidOutput: number): boolean {
    const { caller, request } = this.#setting;
    return caller === "agent" && finish === "length" && paidOutput < replyLimit(request, slot.facts);
  }
}
