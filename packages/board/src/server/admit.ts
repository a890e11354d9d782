import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { Refusal } from "../refusal.ts";

// Any port, so that an SSH tunnel works. A name that someone else's DNS points here is what must be refused.
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

function matches(given: unknown, token: string | undefined): boolean {
  return typeof given === "string" && !!token && timingSafeEqual(digest(given), digest(token));
}

/** Gives the address that a request asks for, or throws a `Refusal`. */
export function admit({ headers, url: target = "" }: IncomingMessage, token: string): URL {
  if (!LOOPBACK.test(headers.host ?? ""))
    throw new Refusal(403, "The board answers only as 127.0.0.1 or localhost.");
  const url = target.startsWith("/") && URL.parse(`http://localhost${target}`);
  if (!url) throw new Refusal(400, "This address cannot be read.");

  // No cookie: a browser would send it to every other port of this host too.
  const given = /^Bearer (.+)$/i.exec(headers.authorization ?? "")?.[1] ?? url.searchParams.get("token");
  if (!matches(given, token))
    throw new Refusal(
      401,
      'The token is missing or out of date. Open the link that "conductor board" prints.',
    );
  return url;
}

/**
 * Throws a `Refusal` unless a request may act. The token counts only in its own header: an address is kept in
 * histories and logs, and a browser lets no other site send such a header.
 */
export function admitAction({ headers }: IncomingMessage, actingToken: string | undefined): void {
  const { origin, host } = headers;
  if (origin !== undefined && URL.parse(origin)?.host !== host?.toLowerCase())
    throw new Refusal(403, "Only the board's own page can act.");
  if (!matches(headers["nightloom-act"], actingToken))
    throw new Refusal(403, 'This link cannot act. Open the one that "conductor board --act" prints.');
}
