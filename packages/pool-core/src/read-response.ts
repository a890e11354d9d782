import { wrong } from "./check-input.ts";
import { classifyFailure } from "./classify-failure.ts";
import type { Failure } from "./failure.ts";
import { failureMessage } from "./read-reply.ts";

type ReadResponse =
  { kind: "answered"; response: Response } | { kind: "failed"; failure: Failure; detail: string };

/** Some providers put an error into a reply whose status is 200. */
const ERROR_BODY = /^\s*\{\s*(?:"type"\s*:\s*"error"|"error"\s*:\s*[{"])/;

/** Whether `fetch` threw for the network's sake, and not for a mistake in the caller's code. */
function isNetworkError(error: unknown): error is Error {
  if (!(error instanceof Error)) return false;
  const { code } = (error.cause ?? {}) as { code?: string };
  const isBroken = error instanceof TypeError && error.cause !== undefined && code !== "ERR_INVALID_URL";
  return isBroken || error.name === "TimeoutError";
}

function broken(detail: string): ReadResponse {
  return { kind: "failed", failure: { kind: "server", retryAfterMs: null }, detail };
}

/** Makes one call, and says what came of it. A streamed answer's body is left unread. */
export async function readResponse(
  call: () => Promise<Response>,
  stream: boolean,
  now: () => number,
): Promise<ReadResponse> {
  try {
    const response = await call();
    if (typeof response?.clone !== "function") wrong("What the call returns", response, "fetch's Response");
    if (response.ok && stream) return { kind: "answered", response };
    const body = await response.clone().text();
    if (response.ok && body === "") return broken("an empty reply");
    if (response.ok && !ERROR_BODY.test(body)) return { kind: "answered", response };
    const { status, headers } = response;
    const failure = classifyFailure({ status, headers, body }, now());
    return { kind: "failed", failure, detail: failureMessage(body) || `HTTP ${status}` };
  } catch (error) {
    if (!isNetworkError(error)) throw error;
    return broken(error.cause instanceof Error ? `${error.message}: ${error.cause.message}` : error.message);
  }
}
