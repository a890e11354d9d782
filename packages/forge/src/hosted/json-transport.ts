import { ForgeError } from "../core/forge-error.ts";
import type { Transport } from "./api.ts";
import { timedFetch } from "./timed-fetch.ts";

type Settings = {
  /** The whole value of the header. */
  authorization: string | undefined;
  timeoutMs: number | undefined;
  /** Changes a body's fields as they are sent, as for `JSON.stringify`. */
  replacer?: (key: string, value: unknown) => unknown;
};

/** Sends and reads JSON. A request that names what it accepts gets its answer as text. */
export function jsonTransport({ authorization, timeoutMs, replacer }: Settings): Transport {
  const send = timedFetch(timeoutMs);
  return async ({ method, url, headers, body }) => {
    const reply = await send(url, {
      method,
      headers: {
        ...(body && { "content-type": "application/json" }),
        ...(authorization && { authorization }),
        ...headers,
      },
      body: body && JSON.stringify(body, replacer),
    });
    const text = await reply.text();
    const wantsText = reply.ok && headers.accept !== undefined;
    const isJson = text !== "" && !wantsText && reply.headers.get("content-type")?.includes("json");
    return {
      status: reply.status,
      headers: Object.fromEntries(reply.headers),
      data: isJson ? parseReply(text, url) : text,
    };
  };
}

/** Parses what `url` answered. Anything but JSON, such as a proxy's page, counts as an outage. */
export function parseReply<T>(text: string, url: string): T {
  try {
    return JSON.parse(text);
  } catch {
    throw new ForgeError("unavailable", `${new URL(url).host} sent a reply that is not whole JSON`);
  }
}
