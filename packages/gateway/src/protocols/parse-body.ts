import { isObject } from "./json.ts";
import { findMessages } from "./scan-json.ts";

/** Below this size, a body is no slower to parse whole and to write anew. */
const LARGE = 16 * 1024;
/** V8 makes a text of over 128 KB in memory of its own, which takes as long as parsing it. */
const PIECE = 32 * 1024;

const decoder = new TextDecoder();

/** A request's JSON, and for a large one the bytes of its list of messages. */
type Parsed = { body: unknown; messageBytes?: Buffer };

/** Parses as `JSON.parse` does, and throws what that throws. */
export function parseBody(given: Uint8Array | string): Parsed {
  if (typeof given === "string") return { body: JSON.parse(given) };
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.length);
  const parsed = bytes.length >= LARGE ? parseInPieces(bytes) : undefined;
  return parsed ?? { body: JSON.parse(decoder.decode(bytes)) };
}

/** Gives nothing for a body that has no list of messages, or has a mistake: only the whole can say where. */
function parseInPieces(bytes: Buffer): Parsed | undefined {
  try {
    const [open, ...cuts] = findMessages(bytes, PIECE) ?? [];
    const close = cuts.at(-1);
    if (open === undefined || close === undefined) return undefined;
    const body: unknown = JSON.parse(
      decoder.decode(bytes.subarray(0, open + 1)) + bytes.toString("utf8", close),
    );
    if (!isObject(body) || !Array.isArray(body.messages)) return undefined;
    const pieces = cuts.map((cut, at): unknown[] =>
      JSON.parse(`[${bytes.toString("utf8", (cuts[at - 1] ?? open) + 1, cut)}]`),
    );
    if (pieces.some((piece) => piece.length === 0)) return undefined;
    body.messages = pieces.flat();
    return { body, messageBytes: bytes.subarray(open, close + 1) };
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
