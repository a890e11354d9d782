import { stripVTControlCharacters } from "node:util";
import { ForgeError } from "../forge-error.ts";

/** A forge's reply. `data` is parsed if it was JSON. Header names are in lower case. */
export type Reply = { status: number; headers: Record<string, string | undefined>; data: unknown };

const MINUTE = 60_000;

const REMEDIES: Record<number, string> = {
  401: 'set the variable that "tokenEnv" names to a valid token',
  403: "give the token write access to the repository's contents, issues and pull requests",
  404: 'check "url", and that the token may see the repository',
};

/** The error for a reply that is not a success. `request` says what was asked, and of whom. */
export function classifyReply(reply: Reply, request: string, now: number): ForgeError {
  const { status, headers } = reply;
  const said = messageOf(reply.data);
  const wait = statedWait(headers, now);
  if (
    status === 429 ||
    (status === 403 && (wait !== undefined || /rate limit|abuse detection/i.test(said)))
  ) {
    // A secondary limit may state no wait; GitHub then asks for a minute.
    const retryAt = now + (wait ?? MINUTE);
    return new ForgeError(
      "unavailable",
      `${request} is rate limited until ${new Date(retryAt).toISOString()}`,
      { status, retryAt },
    );
  }
  const failure = `${request} gave ${status}${said && ` (${said})`}`;
  if (status >= 500 || status === 408) {
    return new ForgeError("unavailable", failure, {
      status,
      retryAt: wait === undefined ? undefined : now + wait,
    });
  }
  const remedy = status < 400 ? 'the repository has moved, so update "url"' : REMEDIES[status];
  return new ForgeError("refused", remedy ? `${failure}; ${remedy}` : failure, { status });
}

function statedWait(headers: Reply["headers"], now: number): number | undefined {
  // Times are measured against the forge's own clock, since ours may be off.
  const theirNow = Date.parse(headers.date ?? "") || now;
  const after = headers["retry-after"];
  const reset =
    headers["x-ratelimit-remaining"] === "0" ? Number(headers["x-ratelimit-reset"]) * 1000 : Number.NaN;
  const wait = after
    ? /^\d+$/.test(after)
      ? Number(after) * 1000
      : Date.parse(after) - theirNow
    : reset - theirNow;
  return Number.isNaN(wait) ? undefined : Math.min(Math.max(wait, 1000), 65 * MINUTE);
}

function messageOf(data: unknown): string {
  if (typeof data !== "object" || data === null) return "";
  const { message, errors } = data as {
    message?: string;
    errors?: (string | { message?: string; field?: string })[];
  };
  const details = Array.isArray(errors)
    ? errors.map((error) => (typeof error === "string" ? error : (error.message ?? error.field)))
    : [];
  const text = [message, ...details].filter(Boolean).join(": ");
  return stripVTControlCharacters(text).replace(/\s+/g, " ").trim().slice(0, 300);
}
