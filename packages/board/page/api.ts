// The page's only requests.
import type { ActionAnswer, ActionRequest } from "../src/answers.ts";

/** An answer, or why none came. */
export type Answer<T> = { data?: T; error?: string };

/** Sent on `window` after an action, so that all that is shown is read again. */
export const ACTED = "acted";

const PATIENCE_MS = 15_000;
const KEPT_AS = "act";
const NO_CONTACT = 'The board’s server does not answer. Start it again with "conductor board".';
const NOT_HEARD =
  "The board’s server did not answer, so this may not have been done. It is safe to try again.";

/** Takes the token for acting out of the address, which people copy and share. It lasts as long as the tab. */
export function keepActingToken(): void {
  const token = /^#act=([\w-]+)$/.exec(location.hash)?.[1];
  if (!token) return;
  sessionStorage.setItem(KEPT_AS, token);
  history.replaceState(null, "", "#/");
}

export const canAct = (): boolean => sessionStorage.getItem(KEPT_AS) !== null;

const authorization = (): string => `Bearer ${new URLSearchParams(location.search).get("token")}`;

export async function ask<T>(path: string, query: Record<string, string>): Promise<Answer<T>> {
  const offset = String(-new Date().getTimezoneOffset());
  try {
    const response = await fetch(`/api/${path}?${new URLSearchParams({ ...query, offset })}`, {
      headers: { authorization: authorization() },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const body = await response.json();
    return response.ok ? { data: body } : { error: body.error };
  } catch {
    return { error: NO_CONTACT };
  }
}

/** What came of an action. It is `unknown` when the server's answer was lost. */
export type ActionResult = { state: ActionAnswer["state"] | "unknown"; detail: string };

export async function send(request: ActionRequest): Promise<ActionResult> {
  try {
    const response = await fetch("/api/actions", {
      method: "POST",
      headers: {
        authorization: authorization(),
        "nightloom-act": sessionStorage.getItem(KEPT_AS) ?? "",
        "content-type": "application/json",
      },
      body: JSON.stringify(request),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const body = await response.json();
    return "error" in body
      ? { state: response.status < 500 ? "refused" : "unknown", detail: body.error }
      : body;
  } catch {
    return { state: "unknown", detail: NOT_HEARD };
  } finally {
    dispatchEvent(new Event(ACTED));
  }
}
