/** The reasons for which a provider does not answer. The last three are the request's own fault. */
export const FAILURE_KINDS = [
  "rate-limit",
  "quota",
  "auth",
  "model-gone",
  "overloaded",
  "server",
  "context-overflow",
  "content-filter",
  "bad-request",
] as const;

/** Why a provider did not answer. */
export type FailureKind = (typeof FAILURE_KINDS)[number];

/** A classified failure. `retryAfterMs` is the wait that the reply itself states. */
export type Failure = { kind: FailureKind; retryAfterMs: number | null };

/** A provider's reply, whatever its status. Its headers may be given as `fetch` or as Node has them. */
export type Reply = {
  status: number;
  headers: Iterable<readonly [string, string]> | Record<string, string | string[] | undefined>;
  body: string;
};
