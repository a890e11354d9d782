import { isUtf8 } from "node:buffer";
import { type JsonObject, sameJson } from "./json.ts";
import { findMessages } from "./scan-json.ts";
import type { ModelRequest } from "./types.ts";

/** Below this size, writing the JSON anew is no slower. */
const LARGE = 16 * 1024;

/**
 * A body as JSON. Nearly all of an agent's request is its messages, so where no rule has changed those,
 * the client's own bytes are sent on.
 */
export function encodeBody(fitted: JsonObject, { body, bytes }: ModelRequest): string | Uint8Array {
  const reusable =
    "messages" in body &&
    bytes &&
    bytes.length >= LARGE &&
    sameJson(fitted.messages, body.messages) &&
    isUtf8(bytes);
  const messages = reusable && findMessages(bytes);
  if (!messages) return JSON.stringify(fitted);
  const rest = JSON.stringify({ ...fitted, messages: undefined }).slice(0, -1);
  return Buffer.concat([Buffer.from(`${rest},"messages":`), messages, Buffer.from("}")]);
}
