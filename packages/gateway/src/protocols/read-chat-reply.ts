import { asCount, asObject, asObjects, asText, isObject, type JsonObject, textOf } from "./json.ts";
import type { Reading } from "./reading.ts";
import { statedCost } from "./stated-cost.ts";
import type { Finish } from "./types.ts";

const FINISHES = new Map<string, Finish>([
  ["length", "length"],
  ["model_length", "length"],
  ["content_filter", "filter"],
  ["refusal", "filter"],
  ["sensitive", "filter"],
]);
const FAILED = /^(error|network_error|insufficient_system_resource)$|malformed_function_call/i;

/** Notes what a chat completion, or one chunk of it, holds. */
export function readChatReply(data: JsonObject, reading: Reading): void {
  if (data.error) reading.error = data;
  else if (data.object === "error") reading.error = { error: data };
  for (const choice of asObjects(data.choices)) readChoice(choice, reading);
  if (isObject(data.usage)) readUsage(data.usage, reading);
}

function readChoice(choice: JsonObject, reading: Reading): void {
  const message = asObject(choice.delta ?? choice.message);
  const text = textOf(message.content) || asText(message.refusal);
  if (message.refusal && !message.content) reading.declined = true;
  // Blank lines are no answer, and until there is one the reply can still fail over.
  reading.answer += reading.answer > 0 ? text.length : text.trim().length;
  reading.thought += asText(message.reasoning_content ?? message.reasoning).length;
  for (const call of asObjects(message.tool_calls)) {
    const { name, arguments: input } = asObject(call.function ?? call.custom);
    reading.answer += asText(name).length + asText(input).length;
  }
  if (message.function_call || message.audio || asObjects(message.images).length > 0) reading.answer += 1;

  const reason = asText(choice.finish_reason);
  if (choice.error || FAILED.test(reason)) {
    reading.error ??= {
      error: choice.error ?? { message: `The reply ended with finish reason "${reason}".` },
    };
  }
  // Gemini adds its own reason: "content_filter: RECITATION".
  if (reason) reading.finish = FINISHES.get(reason.replace(/:.*/s, "")) ?? "done";
  // A whole body cannot have been cut short, whatever it leaves out.
  else if (choice.message && !choice.delta) reading.finish ??= "done";
  if (choice.usage) readUsage(asObject(choice.usage), reading);
}

function readUsage(usage: JsonObject, reading: Reading): void {
  const prompt = asCount(usage.prompt_tokens);
  const completion = asCount(usage.completion_tokens);
  // Some servers send zeros where they did not count.
  if (prompt + completion === 0) return;
  const details = asObject(usage.prompt_tokens_details);
  const cachedInput = asCount(
    details.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens ?? usage.num_cached_tokens,
  );
  const written = asCount(details.cache_write_tokens ?? usage.cache_creation_input_tokens);
  // Gemini's cache is written and read in one call, so the same tokens are named twice.
  const cacheWrite = written === cachedInput && written + cachedInput > prompt ? 0 : written;
  // Some vendors leave reasoning out of `completion_tokens`, but bill it; it then shows in the total.
  const output = Math.max(completion, asCount(usage.total_tokens) - prompt);
  const reasoning =
    asCount(asObject(usage.completion_tokens_details).reasoning_tokens) || output - completion;
  const input = Math.max(0, prompt - cachedInput - cacheWrite);
  reading.tokens = { input, cachedInput, cacheWrite, output, reasoning, charged: statedCost(usage) };
  reading.counted = true;
}
