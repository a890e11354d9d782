import { withoutCodes } from "@nightloom/format";
import { ForgeError } from "../core/forge-error.ts";

/** A forge's reply. `data` is parsed if it was JSON. Header names are in lower case. */
export type Reply = { status: number; headers: Record<string, string | undefined>; data: unknown };

const MINUTE = 60_000;

const REMEDIES: Record<number, string> = {
  401: 'set the variable that "tokenEnv" names to a valid token',
  403: "give the token write access to the repository's contents, issues and pull requests",
  404: 'check "url", and that the token may see the repository',
};

/** GitHub reports a limit on creating things as failed validation, so the status alone does not tell. */
const LIMIT_WORDS = /rate limit|abuse detection|submitted too quickly/i;

/**
 * The error for a reply that is not a success. `request` says what was asked, and of whom. `earlierLimits` counts
 * the rate limits in a row before it.
 */
export function classifyReply(reply: Reply, request: string, now: number, earlierLimits = 0): ForgeError {
  const { status, headers } = reply;
  const said = errorTextOf(reply.data);
  const wait = statedWait(headers, now);
  if (status === 429 || (status === 403 && wait !== undefined) || (status < 500 && LIMIT_WORDS.test(said))) {
    // A secondary limit may state no wait; GitHub then asks for a minute, and for more each time.
    const retryAt = now + (wait ?? MINUTE * 2 ** Math.min(earlierLimits, 5));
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
  const remedy = remedyFor(reply);
  return new ForgeError("refused", remedy ? `${failure}; ${remedy}` : failure, { status });
}

function remedyFor({ status, headers }: Reply): string | undefined {
  if (status < 400) return 'the repository has moved, so update "url"';
  if (status === 403 && headers["x-github-sso"])
    return "authorise the token for the organisation's single sign-on";
  const needed = status === 403 && headers["x-accepted-github-permissions"];
  // GitHub names this permission, though only an App can be given it.
  if (needed && /^checks=\w+$/.test(needed))
    return "give the App the permission Checks, or use a classic token";
  return needed ? `the token needs the permission ${needed.replace(/; */g, " or ")}` : REMEDIES[status];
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

function errorTextOf(data: unknown): string {
  if (typeof data !== "object" || data === null) return "";
  const { message, errors } = data as {
    message?: string;
    errors?: (string | { message?: string; field?: string })[];
  };
  const details = Array.isArray(errors)
    ? errors.map((error) => (typeof error === "string" ? error : (error.message ?? error.field)))
    : [];
  const text = [message, ...details].filter(Boolean).join(": ");
  return withoutCodes(text.slice(0, 2000)).replace(/\s+/g, " ").trim().slice(0, 300);
}
