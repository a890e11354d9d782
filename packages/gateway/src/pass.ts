import type { Patience } from "./gateway.ts";
import type { Call, GrantOptions } from "./grant.ts";
import { LONGEST_REPLY } from "./money/estimate.ts";
import { type ModelRequest, takeOffline } from "./protocols/index.ts";
import type { Client } from "./routing/attempt.ts";
import { type Ending, refused } from "./routing/ending.ts";
import type { HangUp } from "./routing/hang-up.ts";
import type { Roster, Selected } from "./routing/roster.ts";
import type { Job, Router } from "./routing/router.ts";
import type { Caller } from "./routing/search.ts";
import { startTally, type Tally } from "./tally.ts";

const MINUTE = 60_000;
const MOST_WARNINGS = 5;

/** A client whose request the pass may cancel too. */
export type Visitor = Omit<Client, "signal"> & { hangUp: HangUp };

/** What all passes of a gateway share. */
export type PassParts = {
  roster: Roster;
  router: Router;
  patience: Patience;
  now(): number;
  adjusted(message: string): void;
};

const OUTCOMES = {
  answered: "answered",
  cancelled: "cancelled",
  refused: "refused",
  invalid: "refused",
  overflow: "failed",
  rejected: "failed",
  cut: "failed",
} as const;

/** Holds the requests under one token to its terms. */
export class Pass {
  readonly terms: GrantOptions;
  readonly tally: Tally;
  readonly #parts: PassParts;
  readonly #inFlight = new Map<HangUp, Promise<unknown>>();
  readonly #recent: number[] = [];
  #ended = false;

  constructor(terms: GrantOptions, parts: PassParts) {
    this.terms = terms;
    this.tally = startTally(terms);
    this.#parts = parts;
  }

  /** Takes a request to its end, and puts it on the tally. */
  async serve(
    request: ModelRequest,
    caller: Caller,
    visitor: Visitor,
  ): Promise<{ ending: Ending; call: Call }> {
    const served = this.#serve(request, caller, visitor);
    this.#inFlight.set(visitor.hangUp, served);
    try {
      return await served;
    } finally {
      this.#inFlight.delete(visitor.hangUp);
    }
  }

  readonly inFlight = (): number => this.#inFlight.size;

  /** Cancels what is in flight and all that comes later. */
  async end(): Promise<void> {
    this.#ended = true;
    for (const hangUp of this.#inFlight.keys()) hangUp.abort();
    await Promise.allSettled(this.#inFlight.values());
  }

  async #serve(given: ModelRequest, caller: Caller, { hangUp, trying, live }: Visitor) {
    const { roster, router, now } = this.#parts;
    const { terms } = this;
    if (this.#ended) hangUp.abort();
    if (roster.stale) await roster.readPrices();
    const bounded = caller === "agent" ? this.#withinMemory(given) : given;
    const request = terms.offline ? this.#offline(bounded) : bounded;
    const { selected, wishes } = this.#scope(request.selector, caller);
    const call = startCall(selected.selector, now());
    const client = { signal: hangUp, trying, live };
    const ending =
      this.#throttle() ??
      unusable(selected, caller, now()) ??
      (await router.route({ request, terms, selected, wishes, caller, client, call }));

    if (ending.kind === "answered") call.model = ending.model;
    call.endedAt = now();
    call.waitMs = Math.round(call.waitMs);
    call.outcome = OUTCOMES[ending.kind];
    if (ending.kind !== "answered") call.error = ending.message;
    if (terms.keepBodies) {
      call.bodies = { request: JSON.stringify(request.body), reply: "body" in ending ? ending.body : "" };
    }
    this.tally.record(call, ending.kind === "refused" ? ending.refusal : undefined);
    return { ending, call };
  }

  /** A run's replies are held whole, so all that it asks for at once may be only as long as one. */
  #withinMemory(request: ModelRequest): ModelRequest {
    const each = Math.max(1, Math.floor(LONGEST_REPLY / request.choices));
    if (request.choices === 1 || (request.maxOutput ?? Infinity) <= each) return request;
    this.#parts.adjusted(
      `A request for several replies was held to ${LONGEST_REPLY} tokens for all of them.`,
    );
    return { ...request, maxOutput: each };
  }

  #offline(given: ModelRequest): ModelRequest {
    const { request, leftOut } = takeOffline(given);
    for (const what of leftOut.slice(0, MOST_WARNINGS)) {
      this.#parts.adjusted(
        `The network is closed, so ${what} was left out of a request; network: open passes it on.`,
      );
    }
    return request;
  }

  #scope(asked: string, caller: Caller): Pick<Job, "selected" | "wishes"> {
    const { roster } = this.#parts;
    const { selector } = this.terms;
    const named = roster.select(asked, this.terms);
    if (caller === "owner" || asked === selector) return { selected: named, wishes: [] };

    const granted = roster.select(selector, this.terms);
    const slots = named.slots.filter((slot) => granted.slots.includes(slot));
    const thinking = granted.thinking ?? named.thinking;
    if (caller === "agent") {
      const wishes = slots.length < granted.slots.length ? slots.map((slot) => slot.model) : [];
      return { selected: { ...granted, thinking }, wishes };
    }
    const problem = slots.length > 0 ? undefined : (named.problem ?? `${asked} is not within ${selector}`);
    return { selected: { ...named, slots, thinking, problem }, wishes: [] };
  }

  #throttle(): Ending | undefined {
    const { requestsPerMinute } = this.terms;
    if (requestsPerMinute === undefined) return undefined;
    const now = this.#parts.now();
    const recent = this.#recent;
    // Times that lie ahead are dropped too: the clock was set back.
    while (recent[0] !== undefined && Math.abs(now - recent[0]) >= MINUTE) recent.shift();
    if (recent.length < requestsPerMinute) {
      recent.push(now);
      return undefined;
    }
    const message = `This token has made ${requestsPerMinute} requests within a minute, which looks like a loop. The cap is gateway.requestsPerMinute.`;
    return refused({ kind: "rate", message }, (recent[0] ?? now) + MINUTE);
  }
}

/** A run did not choose its selector, so when the pool no longer serves it, the run waits for a refresh. */
function unusable({ problem }: Selected, caller: Caller, now: number): Ending | undefined {
  if (problem === undefined) return undefined;
  if (caller !== "agent") return { kind: "invalid", message: problem };
  return refused({ kind: "exhausted", until: now + MINUTE, message: problem });
}

function startCall(selector: string, startedAt: number): Call {
  const usage = { input: 0, cachedInput: 0, cacheWrite: 0, output: 0, reasoning: 0, estimated: false };
  return {
    selector,
    outcome: "failed",
    startedAt,
    endedAt: startedAt,
    waitMs: 0,
    usage,
    cost: 0,
    failovers: [],
  };
}
