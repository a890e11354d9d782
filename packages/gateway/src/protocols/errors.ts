import { asObject, asText, type JsonObject, parseObject } from "./json.ts";
import { formatEvent } from "./sse.ts";
import type { Protocol } from "./types.ts";

/** For each kind: its status, then OpenAI's type and code, then Anthropic's type. */
const KINDS = {
  invalid: [400, "invalid_request_error", "invalid_request", "invalid_request_error"],
  overflow: [400, "invalid_request_error", "context_length_exceeded", "invalid_request_error"],
  unauthorized: [401, "invalid_request_error", "invalid_api_key", "authentication_error"],
  budget: [402, "insufficient_quota", "insufficient_quota", "billing_error"],
  forbidden: [403, "invalid_request_error", "permission_denied", "permission_error"],
  "not-found": [404, "invalid_request_error", "model_not_found", "not_found_error"],
  "too-large": [413, "invalid_request_error", "request_too_large", "request_too_large"],
  rate: [429, "rate_limit_error", "rate_limit_exceeded", "rate_limit_error"],
  internal: [500, "server_error", "server_error", "api_error"],
  upstream: [502, "server_error", "upstream_error", "api_error"],
  unavailable: [503, "server_error", "service_unavailable", "overloaded_error"],
} as const;

/** Why a request gets no answer. `budget` is the refusal that agents do not retry; `overflow` makes them compact. */
export type Refusal =
  | { kind: Exclude<keyof typeof KINDS, "overflow">; message: string; retryAfterMs?: number | undefined }
  | { kind: "overflow"; promptTokens: number; context?: number | undefined };

/** A refusal as an HTTP reply in the client's protocol. */
export function errorReply(
  protocol: Protocol,
  refusal: Refusal,
): { status: number; headers: Record<string, string>; body: string } {
  const headers: Record<string, string> = { "content-type": "application/json" };
  if (refusal.kind !== "overflow" && refusal.retryAfterMs !== undefined) {
    headers["retry-after"] = String(Math.max(1, Math.ceil(refusal.retryAfterMs / 1000)));
  }
  if (refusal.kind === "budget") headers["x-should-retry"] = "false";
  // Codex retries every status but 400, whatever the headers say.
  const status = refusal.kind === "budget" && protocol === "responses" ? 400 : KINDS[refusal.kind][0];
  return { status, headers, body: JSON.stringify(errorBody(protocol, refusal)) };
}

/** A refusal as the last event of a stream whose headers are already sent. */
export function errorEvent(protocol: Protocol, refusal: Refusal): string {
  const body = errorBody(protocol, refusal);
  if (protocol === "chat") return formatEvent(body);
  if (protocol === "messages") return formatEvent(body, "error");
  // OpenAI sends both: its packages throw at the first, and Codex reads the second.
  const response = { id: "resp_failed", object: "response", status: "failed", output: [], ...body };
  return (
    formatEvent({ ...asObject(body.error), ...body, type: "error" }, "error") +
    formatEvent({ type: "response.failed", response }, "response.failed")
  );
}

/** What to send down a stream to show that it is alive. Clients ignore it, also before the first event. */
export function keepAlive(protocol: Protocol): string {
  return protocol === "messages" ? formatEvent({ type: "ping" }, "ping") : ": keep-alive\n\n";
}

/** The sentence in a provider's error body, whatever its shape. */
export function errorMessage(text: string): string {
  const body = parseObject(text.replace(/^\s*\[(.*)\]\s*$/s, "$1")) ?? {};
  const said = asObject(body.error).message ?? body.error ?? body.message ?? body.detail;
  return (asText(said) || text).trim().slice(0, 1000);
}

/** Groq's, Gemini's, Anthropic's, Ollama's and llama.cpp's words. */
const MALFORMED_CALL =
  /tool_use_failed|output_parse_failed|malformed_function_call|schema_enforcement_failed|tool call validation failed|(error parsing|failed to parse) tool call/i;

/** Whether an error says that the model wrote a tool call that its provider could not read. */
export function isMalformedCall(text: string): boolean {
  const { code, type } = asObject(parseObject(text)?.error);
  return MALFORMED_CALL.test(`${code} ${type} ${errorMessage(text)}`);
}

function errorBody(protocol: Protocol, refusal: Refusal): JsonObject {
  const [, type, code, anthropicType] = KINDS[refusal.kind];
  const message = wordingOf(protocol, refusal);
  return protocol === "messages"
    ? { type: "error", error: { type: anthropicType, message } }
    : { error: { message, type, param: null, code } };
}

function wordingOf(protocol: Protocol, refusal: Refusal): string {
  if (refusal.kind === "overflow") return overflowMessage(protocol, refusal);
  if (refusal.kind !== "budget") return refusal.message;
  // pi gives up at these first words. OpenCode retries when it finds a status anywhere, even the 500 in
  // "$1.5000", so an invisible word joiner splits such digits.
  return `Out of budget. ${refusal.message.replace(/4(?=29)|5(?=0[0234]|24)/g, "$&\u2060")}`;
}

/** Agents know an overflow by the vendor's wording, and some read the numbers from it. */
function overflowMessage(
  protocol: Protocol,
  { promptTokens, context }: Refusal & { kind: "overflow" },
): string {
  const anthropic = protocol === "messages";
  if (!context)
    return anthropic ? "prompt is too long" : "Your input exceeds the context window of this model.";
  const tokens = Math.max(promptTokens, context + 1);
  return anthropic
    ? `prompt is too long: ${tokens} tokens > ${context} maximum`
    : `Your input exceeds the context window of this model. Its maximum context length is ${context} tokens, and your messages resulted in ${tokens} tokens.`;
}
