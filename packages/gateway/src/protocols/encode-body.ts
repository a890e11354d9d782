import { isUtf8 } from "node:buffer";
import { type JsonObject, sameJson } from "./json.ts";
import type { ModelRequest, UpstreamCall } from "./types.ts";

const END = Buffer.from("}");

/**
 * A body as JSON. Nearly all of an agent's request is its messages, so where no rule has changed those,
 * the client's own bytes are sent on.
 */
export function encodeBody(fitted: JsonObject, { body, messageBytes }: ModelRequest): UpstreamCall["body"] {
  const isReusable = messageBytes && sameJson(fitted.messages, body.messages) && isUtf8(messageBytes);
  if (!isReusable) return JSON.stringify(fitted);
  const rest = JSON.stringify({ ...fitted, messages: undefined }).slice(0, -1);
  return [Buffer.from(`${rest},"messages":`), messageBytes, END];
}
