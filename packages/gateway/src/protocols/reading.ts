import { tokensIn } from "./estimate-tokens.ts";
import { asksForHourCache } from "./fit/cache-markers.ts";
import { followsTools } from "./follows-tools.ts";
import { asNumber, asObject, asText, type JsonObject } from "./json.ts";
import type { Finish, HttpHeaders, ModelRequest, ReplyOutcome, Usage } from "./types.ts";

/** What has been seen of a provider's reply so far. */
export type Reading = {
  /** Characters of text and tool calls. */
  answer: number;
  /** Characters of reasoning. */
  thought: number;
  finish?: Finish;
  /** Its text is a refusal, whatever its finish says. */
  declined?: true;
  tokens?: Omit<Usage, "estimated">;
  /** Whether `tokens.output` is the provider's last word. */
  counted: boolean;
  /** An error that came inside the 200, with its envelope. */
  error?: JsonObject;
  /** Whether the request got as far as being sent. */
  asked?: true;
  /** The request as the provider accepted it. */
  sent?: JsonObject;
};

export const startReading = (): Reading => ({ answer: 0, thought: 0, counted: false });

const STATUS_OF_TYPE: Record<string, number> = {
  invalid_request_error: 400,
  context_length_exceeded: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  request_too_large: 413,
  insufficient_quota: 429,
  rate_limit_error: 429,
  rate_limit_exceeded: 429,
  overloaded_error: 529,
};

/** Code can have a token for three characters, and a budget had better count a broken call too high. */
const BROKEN_MARGIN = 4 / 3;

/** The provider's own count where it gave one, and for the rest an estimate, times `margin`. */
export function usageOf(reading: Reading, request: ModelRequest, margin = 1): Usage {
  const { counted, answer, thought } = reading;
  const tokens = withCacheLifetime(reading);
  if (tokens && counted) return { ...tokens, estimated: false };
  const input = tokens ?? { input: Math.ceil(request.promptTokens * margin), cachedInput: 0, cacheWrite: 0 };
  const output = Math.max(tokens?.output ?? 0, tokensIn((answer + thought) * margin));
  return { ...input, output, reasoning: tokensIn(thought * margin), estimated: true };
}

/** Where a provider does not say how long it keeps its writes, a one-hour marker makes all of them the dear kind. */
function withCacheLifetime({ tokens, sent = {} }: Reading): Reading["tokens"] {
  const unsaid = tokens && tokens.cacheWrite > 0 && tokens.hourCacheWrite === undefined;
  return unsaid && asksForHourCache(sent) ? { ...tokens, hourCacheWrite: tokens.cacheWrite } : tokens;
}

/** A failed attempt was billed if the provider counted tokens or had begun to answer. */
export function billedUsage(reading: Reading, request: ModelRequest): Usage | undefined {
  return reading.tokens || reading.answer + reading.thought > 0
    ? usageOf(reading, request, BROKEN_MARGIN)
    : undefined;
}

/** What to charge for a prompt that was read, of whose answer nothing arrived. */
export function promptUsage(request: ModelRequest): Usage {
  return usageOf(startReading(), request, BROKEN_MARGIN);
}

/** How a reply that is an answer ended. */
export function finishOf({ finish = "done", declined }: Reading): Finish {
  return declined ? "filter" : finish;
}

/** Says why a 200 that was read to its end is no answer, if it is none. */
export function findFailure(
  reading: Reading,
  request: ModelRequest,
  headers: HttpHeaders,
): ReplyOutcome | undefined {
  const { error, finish, answer } = reading;
  if (!error && finish && (answer > 0 || finish !== "done" || followsTools(request.body))) return undefined;
  const usage = billedUsage(reading, request);
  if (error) return { kind: "error", status: statusOf(error), headers, body: JSON.stringify(error), usage };
  return finish
    ? { kind: "broken", cause: "empty", message: "The reply was empty.", usage }
    : { kind: "broken", cause: "unfinished", message: "The reply ended with no finish reason.", usage };
}

function statusOf(envelope: JsonObject): number {
  const error = asObject(envelope.error);
  const stated = asNumber(error.status) ?? Number(error.code);
  if (stated >= 400 && stated < 600) return stated;
  return STATUS_OF_TYPE[asText(error.code)] ?? STATUS_OF_TYPE[asText(error.type)] ?? 502;
}
