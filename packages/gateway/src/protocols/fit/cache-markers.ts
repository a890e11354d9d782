import { asObject, asObjects, asText, type JsonObject, omit, partsOf, textOf } from "../json.ts";
import type { Rules } from "./rules.ts";

/** Claude rejects a request with more. */
const MOST_MARKERS = 4;
const MARKABLE: unknown[] = ["text", "image", "document", "tool_result", "tool_use"];

const isSystem = ({ role }: JsonObject): boolean => role === "system" || role === "developer";

/** Adds the markers that a client left out, or takes out all where they are rejected. Serves both APIs. */
export function fitCacheMarkers(body: JsonObject, { cacheMarkers }: Rules): JsonObject {
  if (cacheMarkers === undefined) return body;
  return cacheMarkers ? addMarkers(body) : removeMarkers(body);
}

/** Marks the first so many characters of a request's last message, which a later request will repeat. */
export function markPrefix(body: JsonObject, characters: number): JsonObject {
  const messages = asObjects(body.messages);
  const last = messages.at(-1);
  const text = textOf(last?.content);
  const [prefix, rest] = [text.slice(0, characters), text.slice(characters)];
  if (!prefix.trim() || !prefix.isWellFormed()) return body;
  const content = [markEnd(prefix), rest.trim() ? partsOf(rest) : []].flat();
  return { ...body, messages: messages.with(-1, { ...last, content }) };
}

/** Whether any marker of a request asks for the one-hour cache. */
export function asksForHourCache(body: JsonObject): boolean {
  const markers = [body.cache_control, ...markersIn([body.tools, body.system, body.messages])];
  return markers.some((marker) => asObject(marker).ttl === "1h");
}

function addMarkers(body: JsonObject): JsonObject {
  const messages = asObjects(body.messages);
  const start = messages.findIndex((message) => !isSystem(message));
  const preamble = markersIn([body.tools, body.system, messages.slice(0, start)]).length;
  // A client that marks its conversation, or asks the provider to, knows best.
  if (start < 0 || body.cache_control || markersIn(messages.slice(start)).length > 0) return body;

  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  // Writing costs a quarter more, which a lone question never earns back.
  const continues = lastReply >= 0 || (preamble === 0 && asObjects(body.tools).length > 0);
  // Claude looks only 20 blocks back from a marker, so the end of the previous request gets one too.
  const ends = continues
    ? [messages.length - 1, lastReply - 1].slice(0, Math.max(0, MOST_MARKERS - preamble))
    : [];
  const marked = preamble === 0 ? [...ends, start - 1] : ends;
  return {
    ...body,
    ...(preamble === 0 && body.system !== undefined && { system: markEnd(body.system) }),
    messages: messages.map((message, index) =>
      marked.includes(index) ? { ...message, content: markEnd(message.content) } : message,
    ),
  };
}

function markEnd(content: unknown): unknown {
  const parts = partsOf(content);
  const last = parts.findLastIndex(({ type, text }) =>
    type === "text" ? asText(text).trim() : MARKABLE.includes(type),
  );
  return last < 0 ? content : parts.with(last, { ...parts[last], cache_control: { type: "ephemeral" } });
}

/** Looks in tools, messages, their parts, and the parts of a tool's result. */
function markersIn(value: unknown): unknown[] {
  if (!Array.isArray(value)) return [];
  return value
    .flat()
    .flatMap((item) => [...(item?.cache_control ? [item.cache_control] : []), ...markersIn(item?.content)]);
}

function removeMarkers(object: JsonObject): JsonObject {
  const copy = { ...omit(object, ["cache_control"]) };
  for (const field of ["tools", "system", "messages", "content"]) {
    if (Array.isArray(copy[field])) copy[field] = asObjects(copy[field]).map(removeMarkers);
  }
  return copy;
}
