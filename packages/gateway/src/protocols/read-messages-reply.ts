import { asCount, asNumber, asObject, asObjects, asText, isObject, type JsonObject } from "./json.ts";
import type { Reading } from "./reading.ts";
import { statedCost } from "./stated-cost.ts";
import type { Tokens } from "./token-counts.ts";
import type { Finish } from "./types.ts";

const FINISHES: Record<string, Finish> = {
  max_tokens: "length",
  model_context_window_exceeded: "length",
  refusal: "filter",
  stop_sequence: "stop-sequence",
};

/** Notes what an Anthropic message, or one event of it, holds. */
export function readMessagesReply(data: JsonObject, reading: Reading): void {
  if (data.error) reading.error = data;
  switch (data.type) {
    case "message_start":
      readUsage(asObject(data.message).usage, reading);
      break;
    case "content_block_start":
      readBlock(asObject(data.content_block), reading);
      break;
    case "content_block_delta":
      readBlock(asObject(data.delta), reading);
      break;
    case "message_delta":
      readEnd(asText(asObject(data.delta).stop_reason), data.usage, reading);
      break;
    default:
      if (!Array.isArray(data.content)) break;
      for (const block of asObjects(data.content)) readBlock(block, reading);
      readEnd(asText(data.stop_reason) || "end_turn", data.usage, reading);
  }
}

function readBlock(block: JsonObject, reading: Reading): void {
  const text = asText(block.text ?? block.partial_json ?? block.name);
  reading.answer += reading.answer > 0 ? text.length : text.trim().length;
  if (block.input) reading.answer += JSON.stringify(block.input).length;
  reading.thought += asText(block.thinking).length;
}

function readEnd(reason: string, usage: unknown, reading: Reading): void {
  if (reason === "schema_enforcement_failed") {
    reading.error ??= { error: { message: `The reply ended with stop reason "${reason}".` } };
  }
  if (reason) reading.finish = FINISHES[reason] ?? "done";
  readUsage(usage, reading);
  reading.counted = isObject(usage) && reading.tokens !== undefined;
}

/** Counts are running totals, and a later event may leave out those that did not change. */
function readUsage(usage: unknown, reading: Reading): void {
  if (!isObject(usage)) return;
  const tokens: NonNullable<Reading["tokens"]> = tokensOf(usage, reading.tokens);
  tokens.charged = statedCost(usage);
  // The totals count only the turns of the reply itself. Compaction and advice are billed on top.
  for (const iteration of asObjects(usage.iterations)) {
    if (iteration.type === "message" || iteration.type === "fallback_message") continue;
    const more = tokensOf(iteration, undefined);
    const model = asText(iteration.model);
    if (model) tokens.others = [...(tokens.others ?? []), { model, tokens: more }];
    else addTokens(tokens, more);
  }
  if (tokens.input + tokens.cachedInput + tokens.cacheWrite + tokens.output > 0) reading.tokens = tokens;
}

function tokensOf(usage: JsonObject, before: Tokens | undefined): Tokens {
  // Counts that come with iterations are complete, and their zeros are meant.
  const isWhole = asObjects(usage.iterations).length > 0;
  const latest = (value: unknown, earlier = 0): number =>
    isWhole && value === 0 ? 0 : asCount(value) || earlier;
  const forAnHour = asNumber(asObject(usage.cache_creation).ephemeral_1h_input_tokens);
  return {
    input: latest(usage.input_tokens, before?.input),
    cachedInput: latest(usage.cache_read_input_tokens, before?.cachedInput),
    cacheWrite: latest(usage.cache_creation_input_tokens, before?.cacheWrite),
    hourCacheWrite: forAnHour === undefined ? before?.hourCacheWrite : asCount(forAnHour),
    output: latest(usage.output_tokens, before?.output),
    reasoning: asCount(asObject(usage.output_tokens_details).thinking_tokens),
  };
}

function addTokens(sum: Tokens, more: Tokens): void {
  for (const kind of ["input", "cachedInput", "cacheWrite", "output", "reasoning"] as const)
    sum[kind] += more[kind];
  if (more.hourCacheWrite) sum.hourCacheWrite = (sum.hourCacheWrite ?? 0) + more.hourCacheWrite;
}
