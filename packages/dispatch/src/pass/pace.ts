// What happens between passes: the wait for the next, and the telling of the last.
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../message-of.ts";
import type { Workplace } from "../site.ts";
import type { PassResult } from "./run-pass.ts";

const SHORTEST_WAIT_MS = 250;
/** Holds that only repeat what the issue's own run has said. */
const OWN_STATES = ["open-pull-request", "parked", "blocked", "done", "cancelled"];

/** A pass that threw, as one that found only that problem. */
export function failedPass(error: unknown): PassResult {
  const message = messageOf(error);
  return { held: [], changed: false, now: 0, problems: [{ message }] };
}

export function nextPassIn({ held, mergeDue, now }: PassResult, pollSeconds: number): number {
  const soonest = held.reduce(
    (least, { until }) => Math.min(least, until && until > now ? until : least),
    mergeDue ?? Number.POSITIVE_INFINITY,
  );
  return Math.min(pollSeconds * 1000, Math.max(SHORTEST_WAIT_MS, soonest - now));
}

export function pause(milliseconds: number, signal: AbortSignal): Promise<unknown> {
  // Its only rejection is the signal, which ends the pause as it should.
  return sleep(milliseconds, undefined, { signal }).catch(() => undefined);
}

/** Tells each hold and each problem when it is new, and not on every pass. */
export function announcer({ report, tracer }: Workplace): (result: PassResult) => void {
  let told = new Set<string>();
  return ({ held, problems }) => {
    const now = new Set<string>();
    const isNew = (key: string): boolean => now.add(key) && !told.has(key);
    for (const { message } of problems.filter(({ message }) => isNew(message))) {
      report({ level: "warning", text: message });
      tracer.degraded("pass", message);
    }
    const fresh = held.filter(
      ({ repo, issue, reason }) => !OWN_STATES.includes(reason) && isNew(`${repo}#${issue} ${reason}`),
    );
    for (const { repo, issue, reason, detail } of fresh)
      report({ repo, issue, level: "step", text: `held (${reason}): ${detail}` });
    // Admission stops short of the budget, so the gateway may never see it reached.
    const costly = fresh.find(({ reason }) => reason === "budget");
    if (costly) {
      const title = `The day's budget holds ${costly.repo}#${costly.issue}`;
      tracer.notify({ kind: "budget-reached", key: "day", title, text: costly.detail });
    }
    told = now;
  };
}
