import type { SeatState } from "./outcome.ts";

/** What a model is asked to do. */
export type Stage = "review" | "judgement" | "rebuttal" | "verdict";

/** A call that gave no text. `until`: when an outage is due to end, in milliseconds since 1970. */
export type Failure = {
  kind: "failed";
  cause: "outage" | "budget" | "interrupted" | "other";
  message: string;
  until?: number;
  cost?: number;
};

/** A call that was answered and paid for. */
export type Reply = {
  kind: "answered";
  /** No text, as vendors' clients give for a refusal, counts as an empty reply. */
  text: string | null | undefined;
  /** US dollars. */
  cost: number;
  /** The limit on tokens ended it. */
  truncated?: boolean;
};

/** What came of a call. */
export type Answer = Reply | Failure;

/** One call to one model. */
export type AskRequest = {
  model: string;
  thinking?: string;
  stage: Stage;
  system: string;
  prompt: string;
  maxTokens: number;
  signal?: AbortSignal;
};

/** Asks one model. It should give up when `signal` aborts; timeouts are its own business. */
export type Ask = (request: AskRequest) => Promise<Answer>;

/** A reply, and how long it took. */
export type SavedReply = { text: string; cost: number; truncated?: boolean; ms: number };

/**
 * Where replies are kept, so that a review that is held again pays for none of them twice. A `Map` will do.
 * A key is `STAGE MODEL SEAT TURN HASH`. `request` is what the reply answers, for an audit.
 */
export type SavedReplies = {
  get(key: string): SavedReply | undefined;
  set(key: string, reply: SavedReply, request: Pick<AskRequest, "system" | "prompt">): unknown;
};

/** What a seat, or the chair, is doing. */
export type Progress = {
  stage: Stage;
  seat: string;
  model: string;
  part?: { number: number; of: number };
} & (
  | { kind: "asking" | "looking" | "repairing" }
  | { kind: "substituted"; reason: string }
  | { kind: "done"; state: SeatState; detail?: string }
);
