import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { Refusal } from "../api/routes.ts";

// Any port, so that an SSH tunnel works. A name that someone else's DNS points here is what must be refused.
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Gives the address that a request asks for, or throws a `Refusal`. */
export function admit({ headers, method, url: target = "" }: IncomingMessage, token: string): URL {
  if (!LOOPBACK.test(headers.host ?? ""))
    throw new Refusal(403, "The board answers only as 127.0.0.1 or localhost.");
  const url = target.startsWith("/") && URL.parse(`http://localhost${target}`);
  if (!url) throw new Refusal(400, "This address cannot be read.");

  // No cookie: a browser would send it to every other port of this host too.
  const given = /^Bearer (.+)$/i.exec(headers.authorization ?? "")?.[1] ?? url.searchParams.get("token");
  if (!given || !timingSafeEqual(digest(given), digest(token)))
    throw new Refusal(
      401,
      'The token is missing or out of date. Open the link that "conductor board" prints.',
    );
  if (method !== "GET" && method !== "HEAD") throw new Refusal(405, "The board is read-only.");
  return url;
}
