import type { Failure, FailureKind, Reply } from "./failure.ts";

/** Says what kind of failure a reply is, and how long it asks the caller to wait. */
export function classifyFailure(reply: Reply, _now: Date): Failure {
  const seconds = Number.parseFloat(reply.headers["retry-after"] ?? "");
  return { kind: kindOf(reply), retryAfterMs: seconds >= 0 ? seconds * 1000 : null };
}

function kindOf({ status, body }: Reply): FailureKind {
  if (status === 402 || /insufficient.(quota|balance)|per day|credit/i.test(body)) return "quota";
  if (status === 429) return "rate-limit";
  if (/context.(length|window|size)|too long/i.test(body)) return "context-overflow";
  if (/content.(filter|policy)/i.test(body)) return "content-filter";
  if (/overloaded/i.test(body)) return "overloaded";
  if (status === 401 || status === 403) return "auth";
  if (status === 404) return "model-gone";
  return status >= 400 && status < 500 ? "bad-request" : "server";
}
