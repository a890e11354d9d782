import { hash } from "node:crypto";
import { estimatePromptTokens } from "./estimate-tokens.ts";
import { asNumber, asObjects, asText, isObject, type JsonObject, textOf } from "./json.ts";
import { parseBody } from "./parse-body.ts";
import type { HttpHeaders, ModelRequest, Protocol } from "./types.ts";

type Read = { kind: "request"; request: ModelRequest } | { kind: "invalid"; message: string };

/** How much of each end of a conversation's opening tells it from others. */
const OPENING_CHARACTERS = 2048;

/** Each protocol's own field for the output limit. A provider ignores those of the others. */
const LIMITS: Record<Protocol, (body: JsonObject) => unknown> = {
  chat: (body) => body.max_completion_tokens ?? body.max_tokens,
  messages: (body) => body.max_tokens,
  responses: (body) => body.max_output_tokens,
};

/** Parses a request's body and checks the fields that the gateway itself relies on. */
export function readRequest(protocol: Protocol, bytes: Uint8Array | string, headers: HttpHeaders = {}): Read {
  try {
    const { body, messageBytes } = parseBody(bytes);
    if (!isObject(body)) return { kind: "invalid", message: "The request's body must be a JSON object." };
    const message = findFault(protocol, body);
    return message
      ? { kind: "invalid", message }
      : {
          kind: "request",
          request: describe(protocol, body, headers, messageBytes),
        };
  } catch (error) {
    if (error instanceof RangeError)
      return { kind: "invalid", message: "The request's JSON is nested too deeply." };
    if (!(error instanceof SyntaxError)) throw error;
    return { kind: "invalid", message: `The request's body is not valid JSON: ${error.message}` };
  }
}

function findFault(protocol: Protocol, body: JsonObject): string | undefined {
  if (!asText(body.model).trim()) return '"model" is missing: write pool, @TIER or provider/model.';
  if (typeof (body.stream ?? false) !== "boolean") return '"stream" must be true or false.';
  for (const name of ["max_tokens", "max_completion_tokens", "max_output_tokens", "n"]) {
    if (!Number.isInteger(body[name] ?? 1)) return `"${name}" must be a whole number.`;
  }
  if (protocol !== "responses") {
    return isList(body.messages) ? undefined : '"messages" must be a list of one or more messages.';
  }
  const stored = ["previous_response_id", "conversation", "background"].find((name) => body[name]);
  if (stored)
    return `"${stored}" is not supported: the gateway stores no responses. Send the whole conversation in "input".`;
  return asText(body.input) || isList(body.input)
    ? undefined
    : '"input" must be a text or a list of one or more items.';
}

const isList = (value: unknown): boolean => Array.isArray(value) && value.length > 0 && value.every(isObject);

function describe(
  protocol: Protocol,
  body: JsonObject,
  headers: HttpHeaders,
  messageBytes: Uint8Array | undefined,
): ModelRequest {
  const limit = asNumber(LIMITS[protocol](body)) ?? 0;
  return {
    protocol,
    selector: asText(body.model),
    stream: body.stream === true,
    promptTokens: estimatePromptTokens(body),
    // Local servers take -1 for "no limit".
    maxOutput: limit > 0 ? limit : undefined,
    choices: Math.max(1, asNumber(body.n) ?? 1),
    conversation: identify(body),
    body,
    messageBytes,
    headers,
  };
}

/** A conversation is known by the client's cache key or by its first user message, which no turn changes. */
function identify(body: JsonObject): string {
  const first = asObjects(body.messages ?? body.input).find((message) => message.role === "user");
  const opening = asText(body.prompt_cache_key) || textOf(first ? first.content : body.input);
  const ends =
    opening.slice(0, OPENING_CHARACTERS) + opening.slice(OPENING_CHARACTERS).slice(-OPENING_CHARACTERS);
  return hash("sha1", `${opening.length} ${ends}`, "base64");
}
