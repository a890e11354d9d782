import { ForgeError } from "../core/forge-error.ts";
import { readUpTo } from "./read-up-to.ts";

const MOST_BYTES = 64 * 1024 * 1024;

/** A `fetch` that resolves only with a whole reply, in time, so that a cut one cannot pass for an empty list. */
export function timedFetch(timeoutMs = 60_000): (url: string, init: RequestInit) => Promise<Response> {
  return async (url, init) => {
    // Following a 301 turns a write into a read, which would then seem to have worked.
    const redirect = init.method === "GET" ? "follow" : "manual";
    const { host } = new URL(url);
    try {
      const reply = await fetch(url, { ...init, redirect, signal: AbortSignal.timeout(timeoutMs) });
      const bytes = await readUpTo(reply, MOST_BYTES);
      if (!bytes) throw new ForgeError("refused", `${host} sent a reply of over 64 MB`);
      return new Response(reply.body && bytes, reply);
    } catch (error) {
      if (error instanceof ForgeError) throw error;
      const { name, message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      const why =
        name === "TimeoutError"
          ? `no answer in ${timeoutMs / 1000} s`
          : (cause?.code ?? cause?.message ?? message);
      const advice = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/.test(why)
        ? "name your certificate authority's file in NODE_EXTRA_CA_CERTS"
        : 'check the network and "url"';
      throw new ForgeError("unavailable", `${host} cannot be reached (${why}); ${advice}`);
    }
  };
}
