import type { Budget, SpendOwner } from "./money/spend-book.ts";
import type { Tokens } from "./protocols/token-counts.ts";

/** What a token is good for. */
export type GrantOptions = SpendOwner & {
  /** Whatever model a client names, it is served from these slots. */
  selector: string;
  /** Each call is charged to all of these accounts. A function is asked before each call. */
  budgets?: readonly Budget[] | (() => readonly Budget[]);
  /** The client has no network, so no provider may reach it on the client's behalf, as by a hosted tool. */
  offline?: boolean;
  /** The only providers that may see these requests. Left out: all. */
  providers?: readonly string[];
  requestsPerMinute?: number;
  /** Called once for each request, when it has ended. */
  onCall?(call: Call): void;
  /** Called whenever a request is refused, so that a run can be stopped at once. */
  onRefusal?(refusal: GrantRefusal): void;
  /** Puts the request and the reply in each `Call`. */
  keepBodies?: boolean;
};

/** Why a grant's request was turned away through no fault of its own. */
export type GrantRefusal = { message: string } & (
  | { kind: "budget"; scope: "account"; account: string }
  /** `until`: when enough of the rolling day's spend has aged out. */
  | { kind: "budget"; scope: "day"; until: number }
  /** Every slot is busy, cooling or failing; the first is back at `until`. */
  | { kind: "exhausted"; until: number }
  /** Too many requests a minute: the agent is looping. */
  | { kind: "rate" }
  /** Spend cannot be recorded, so nothing is spent. */
  | { kind: "unrecorded" }
  /** Another conductor has taken the run over. */
  | { kind: "fenced" }
);

/** An attempt that failed, after which the request moved on or gave up. */
export type Failover = { model: string; cause: string; message: string; at: number };

/** One request from a client, over all of its attempts. */
export type Call = {
  selector: string;
  /** The slot that answered, or else the last one tried. */
  model?: string;
  outcome: "answered" | "failed" | "refused" | "cancelled";
  /** What the client was told, unless it was answered. */
  error?: string;
  startedAt: number;
  endedAt: number;
  /** Time spent queueing. */
  waitMs: number;
  /** Summed over the attempts that were billed, as is `cost`. */
  usage: Tokens & { estimated: boolean };
  cost: number;
  failovers: Failover[];
  bodies?: { request: string; reply: string };
};

/** One question with no history. */
export type Question = {
  /** A selector. Left out: the grant's own. */
  model?: string;
  system?: string;
  prompt: string;
  /** How many characters at the start of `prompt` a later question will repeat, so that they are cached. */
  cachedPrefix?: number;
  maxTokens?: number;
  /** Asks for a JSON object, which the prompt must describe. */
  json?: boolean;
  signal?: AbortSignal;
};

/** What came of a question. `cost` includes failed attempts that were billed. */
export type Answer =
  | { kind: "answered"; text: string; truncated: boolean; model: string; cost: number; usage: Call["usage"] }
  | {
      kind: "failed";
      /** `overflow`: too long for every slot. `invalid`: no such selector. `rejected`: by every provider. */
      cause: GrantRefusal["kind"] | "overflow" | "invalid" | "rejected" | "cancelled" | "unreachable";
      message: string;
      /** When it is worth asking again. */
      until?: number;
      cost: number;
    };

/** A token, and what has happened under it. */
export type Grant = {
  token: string;
  /** Asks in this process, with the same failover and metering as over HTTP. Never throws. */
  ask(question: Question): Promise<Answer>;
  /** US$ spent under this grant. */
  spent(): number;
  /** The slots that answered, in the order of their first answer. */
  models(): string[];
  /** The latest refusal, unless a request that came after it was answered. */
  refusal(): GrantRefusal | undefined;
  /** Its requests that are queued or under way. */
  inFlight(): number;
  /** Ends the token and cancels its requests. Resolves once what they cost is in the store. */
  revoke(): Promise<void>;
};
