import { asCount, asObject, asObjects, asText, type JsonObject, textOf } from "./json.ts";
import type { Reading } from "./reading.ts";
import { statedCost } from "./stated-cost.ts";

/** Notes what an OpenAI response, or one event of it, holds. */
export function readResponsesReply(data: JsonObject, reading: Reading): void {
  const type = asText(data.type);
  if (type.startsWith("response.refusal")) reading.declined = true;
  if (type === "error") reading.error = { error: data.error ?? data };
  else if (type === "response.output_item.added") reading.answer += asText(asObject(data.item).name).length;
  else if (type.startsWith("response.reasoning")) reading.thought += asText(data.delta).length;
  else if (type.endsWith(".delta")) addText(asText(data.delta), reading);
  else readResponse(asObject(data.response ?? data), reading);
}

/** Blank lines are no answer, and until there is one the reply can still fail over. */
function addText(text: string, reading: Reading): void {
  reading.answer += reading.answer > 0 ? text.length : text.trim().length;
}

function readResponse(response: JsonObject, reading: Reading): void {
  const { status, error } = response;
  readUsage(asObject(response.usage), reading);
  if (error || status === "failed") reading.error = { error: error ?? { message: "The response failed." } };
  if (status === "incomplete") {
    reading.finish = asObject(response.incomplete_details).reason === "content_filter" ? "filter" : "length";
  } else if (status === "completed") reading.finish = "done";
  if (!reading.finish || reading.answer > 0) return;
  for (const { content, type, arguments: input } of asObjects(response.output)) {
    if (type === "reasoning") continue;
    const refusals = asObjects(content).map(({ refusal }) => asText(refusal));
    if (refusals.some(Boolean) && !textOf(content)) reading.declined = true;
    // An item that is no message is a call of some kind, whatever it holds.
    addText(type === "message" ? textOf(content) + refusals.join("") : asText(type) + asText(input), reading);
  }
}

function readUsage(usage: JsonObject, reading: Reading): void {
  const [prompt, output] = [asCount(usage.input_tokens), asCount(usage.output_tokens)];
  if (prompt + output === 0) return;
  const details = asObject(usage.input_tokens_details);
  const [cachedInput, cacheWrite] = [asCount(details.cached_tokens), asCount(details.cache_write_tokens)];
  const reasoning = asCount(asObject(usage.output_tokens_details).reasoning_tokens);
  const input = Math.max(0, prompt - cachedInput - cacheWrite);
  reading.tokens = { input, cachedInput, cacheWrite, output, reasoning, charged: statedCost(usage) };
  reading.counted = true;
}
