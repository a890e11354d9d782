/** Why a provider did not answer. The last three are the request's own fault. */
export type FailureKind =
  | "rate-limit"
  | "quota"
  | "auth"
  | "model-gone"
  | "overloaded"
  | "server"
  | "context-overflow"
  | "content-filter"
  | "bad-request";

/** A classified failure. `retryAfterMs` is the wait that the reply itself states. */
export type Failure = { kind: FailureKind; retryAfterMs: number | null };

/** A provider's reply, whatever its status. */
export type Reply = { status: number; headers: Record<string, string>; body: string };
