import { type Health, slotState } from "@nightloom/pool-core";
import type { Failover } from "../grant.ts";
import { refused, type Unanswered } from "./ending.ts";
import type { CallableSlot } from "./roster.ts";
import type { NoLease } from "./slot-leases.ts";
import { wordWait } from "./word-wait.ts";

/** Nobody knows when a call in flight will end, or the store be back. */
const SOON = 5000;
/** A slot that is back within this time is worth waiting for, although another refused the request. */
const WORTH_WAITING = 15 * 60_000;
const OWN_FAULTS = ["context-overflow", "content-filter", "bad-request", "malformed-call"];

/** What a request has met so far. */
type Story = {
  selector: string;
  slots: readonly CallableSlot[];
  promptTokens: number;
  failovers: readonly Failover[];
};

/** Says why a request that gets no further place has no answer. */
export function giveUp(last: NoLease, story: Story, health: Health, now: number): Unanswered {
  switch (last.kind) {
    case "account-spent": {
      const { account, limit } = last;
      const message = `The budget of $${limit} for ${account} is used up: ${shortfall(last)}.`;
      return refused({ kind: "budget", scope: "account", account, message });
    }
    case "day-spent": {
      const { limit, until } = last;
      const message = `The budget of $${limit} a day is used up until ${new Date(until).toISOString()}: ${shortfall(last)}. Raise limits.dailySpend to go on sooner.`;
      return refused({ kind: "budget", scope: "day", until, message });
    }
    case "fenced":
      return refused({ kind: "fenced", message: "Another conductor has taken this run over." });
    case "unrecorded":
      return refused(last, now + SOON);
    case "wait": {
      const message = "What is left of the budget is reserved for calls in flight.";
      return refused({ kind: "exhausted", until: now + SOON, message });
    }
    default:
      return withoutSlot(last.kind === "busy" ? now + SOON : Infinity, last, story, health, now);
  }
}

function shortfall({ spent, limit, needed }: { spent: number; limit: number; needed: number }): string {
  const gone = `$${spent.toFixed(4)} is spent`;
  return spent + 0.00005 >= limit ? gone : `${gone}, and this request may cost $${needed.toFixed(4)}`;
}

function withoutSlot(freeAt: number, last: NoLease, story: Story, health: Health, now: number): Unanswered {
  const { selector, slots } = story;
  // Of a slot that was tried several times, only the last word counts.
  const failovers = [...new Map(story.failovers.map((each) => [each.model, each])).values()];
  const outages = failovers.filter(({ cause }) => !OWN_FAULTS.includes(cause));
  const backAt = slots
    .filter((slot) => outages.some(({ model }) => model === slot.model))
    .map((slot) => slotState(slot, health, now))
    .map((state) => ("until" in state ? state.until : now));
  const until = Math.min(freeAt, ("until" in last && last.until) || Infinity, ...backAt);

  const faults = failovers.filter(({ cause }) => OWN_FAULTS.includes(cause));
  if (until === Infinity || (faults.length > 0 && until - now > WORTH_WAITING))
    return ownFault(faults, story);

  const reasons = slots.flatMap((slot) => {
    const state = slotState(slot, health, now);
    const reason = "reason" in state ? state.reason : failovers.find((f) => f.model === slot.model)?.message;
    return reason ? `${slot.model}: ${reason}` : [];
  });
  const lead = `Every slot of ${selector} is busy or cooling; try again in ${wordWait(until - now)}.`;
  return refused({ kind: "exhausted", until, message: [lead, ...reasons.slice(0, 5)].join("\n") });
}

function ownFault(faults: Failover[], { selector, slots, promptTokens }: Story): Unanswered {
  if (faults.length > 0 && !faults.some(({ cause }) => cause === "context-overflow")) {
    return {
      kind: "rejected",
      message: faults.map(({ model, message }) => `${model}: ${message}`).join("\n"),
    };
  }
  const largest = Math.max(...slots.map((slot) => slot.room));
  const message = `A prompt of about ${promptTokens} tokens is too long for every slot of ${selector}.`;
  return { kind: "overflow", message, promptTokens, context: largest < Infinity ? largest : undefined };
}
