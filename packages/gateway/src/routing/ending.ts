import type { GrantRefusal } from "../grant.ts";
import type { Refusal } from "../protocols/index.ts";

/** How a request ended, over all of its attempts. */
export type Ending =
  /** `body` is empty if the reply was streamed live. */
  | { kind: "answered"; model: string; body: string }
  | { kind: "cancelled"; message: string }
  /** `until`: when it is worth asking again. */
  | { kind: "refused"; message: string; refusal: GrantRefusal; until?: number }
  | { kind: "overflow"; message: string; promptTokens: number; context: number | undefined }
  /** Its selector names no slot that can be called. */
  | { kind: "invalid"; message: string }
  /** The providers found fault with the request itself. */
  | { kind: "rejected"; message: string }
  /** A live stream broke after its first content. */
  | { kind: "cut"; message: string };

export const CANCELLED: Ending = { kind: "cancelled", message: "The request was cancelled." };

/** An ending that is no answer. */
export type Unanswered = Exclude<Ending, { kind: "answered" }>;

export function refused(refusal: GrantRefusal, until?: number): Unanswered {
  return {
    kind: "refused",
    message: refusal.message,
    refusal,
    until: "until" in refusal ? refusal.until : until,
  };
}

const ERROR_OF = {
  budget: "budget",
  exhausted: "rate",
  rate: "rate",
  unrecorded: "unavailable",
  fenced: "forbidden",
  cancelled: "unavailable",
  invalid: "not-found",
  rejected: "invalid",
  cut: "upstream",
} as const;

/** The error that tells an HTTP client of an ending. */
export function errorOf(ending: Unanswered, now: number): Refusal {
  if (ending.kind === "overflow") return ending;
  if (ending.kind !== "refused") return { kind: ERROR_OF[ending.kind], message: ending.message };
  const { refusal, until, message } = ending;
  const invitesRetry = until !== undefined && refusal.kind !== "budget";
  return { kind: ERROR_OF[refusal.kind], message, retryAfterMs: invitesRetry ? until - now : undefined };
}
