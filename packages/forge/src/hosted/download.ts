import { ForgeError } from "../core/forge-error.ts";
import type { Attachment } from "../core/issue.ts";
import { readUpTo } from "./read-up-to.ts";

const MOST_REDIRECTS = 3;
const TIMEOUT_MS = 30_000;

/**
 * Downloads a file from an address that the caller knows to be the forge's. The forge may send us on to its
 * storage, over HTTPS only. `authorization` goes to the first host alone.
 */
export async function download(
  url: URL,
  authorization: string | undefined,
  mostBytes: number,
): Promise<Attachment> {
  try {
    let next = url;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const isHome = next.origin === url.origin;
      if (!isHome && next.protocol !== "https:") return { kind: "elsewhere" };
      const reply = await fetch(next, {
        headers: isHome && authorization ? { authorization } : {},
        redirect: "manual",
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (reply.ok) {
        const bytes = await readUpTo(reply, mostBytes);
        return bytes ? { kind: "read", bytes } : { kind: "too-large" };
      }
      await reply.body?.cancel();
      if (reply.status >= 500) throw new Error(`status ${reply.status}`);
      const location = reply.headers.get("location");
      if (!location) break;
      next = new URL(location, next);
    }
    return { kind: "missing" };
  } catch (error) {
    throw new ForgeError(
      "unavailable",
      `${url.host} did not give an attachment (${(error as Error).message})`,
    );
  }
}
