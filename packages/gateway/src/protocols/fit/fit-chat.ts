import { asObject, asObjects, type JsonObject, omit, textOf } from "../json.ts";
import type { Target } from "../types.ts";
import { addressTo } from "./address-to.ts";
import { fitCacheMarkers } from "./cache-markers.ts";
import { fitChatHistory } from "./fit-chat-history.ts";
import { withPlainSchemas } from "./plain-schemas.ts";
import { lowest, type Rules } from "./rules.ts";
import { askedLevel, effortOf } from "./thinking-levels.ts";

/** Makes a chat completions request acceptable to its model. All that no rule touches is kept. */
export function fitChat(request: JsonObject, target: Target, rules: Rules): JsonObject {
  const body = addressTo(request, target, rules);
  body.messages = fitChatHistory(asObjects(body.messages), rules);
  if (body.stream) body.stream_options = { ...asObject(body.stream_options), include_usage: true };
  else delete body.stream_options;
  if (Array.isArray(body.tools) && body.tools.length === 0) {
    for (const field of ["tools", "tool_choice", "parallel_tool_calls"]) delete body[field];
  }
  if (rules.plainSchemas && body.tools) body.tools = withPlainSchemas(body.tools);
  fitLimit(body, target, rules);
  fitThinking(body, target, rules);
  fitJson(body, rules);
  return fitCacheMarkers(omit(body, rules.without ?? []), rules);
}

/** The words that ask for JSON where the API cannot. */
export function askForJson(schema: unknown): string {
  const shape = schema ? ` It must match this JSON Schema: ${JSON.stringify(schema)}` : "";
  return `Reply with one JSON object and nothing else.${shape}`;
}

function fitLimit(body: JsonObject, target: Target, rules: Rules): void {
  const asked = lowest(body.max_completion_tokens ?? body.max_tokens, target.outputCap);
  if (!asked) return;
  const field = rules.limitField ?? (body.max_completion_tokens ? "max_completion_tokens" : "max_tokens");
  body[field === "max_tokens" ? "max_completion_tokens" : "max_tokens"] = undefined;
  body[field] = lowest(asked, target.maxOutput, rules.maxOutput);
}

function fitThinking(body: JsonObject, target: Target, rules: Rules): void {
  if (target.reasoning === false || rules.levels?.length === 0) {
    delete body.reasoning_effort;
    return;
  }
  // The client's own fields stay as they are, unless the model knows fewer levels.
  const asked = (rules.levels || rules.alwaysThinks) && body.reasoning_effort ? askedLevel(body) : undefined;
  const level = rules.thinking === "off" ? "off" : (target.thinking ?? asked);
  if (!level) return;
  const effort = effortOf(level, rules);
  const inObject = rules.thinking === "reasoning-object";
  const switchedOff = rules.thinking === "switch" && effort === "none";
  body.reasoning = inObject ? { effort } : undefined;
  body.reasoning_effort = inObject || switchedOff ? undefined : effort;
  if (rules.thinking === "switch") body.thinking = { type: switchedOff ? "disabled" : "enabled" };
}

function fitJson(body: JsonObject, { json }: Rules): void {
  const format = asObject(body.response_format);
  const lacking = format.type === "json_schema" || (format.type === "json_object" && json === "prompt");
  if (!json || !lacking) return;
  body.response_format = json === "object" ? { type: "json_object" } : undefined;
  const messages = asObjects(body.messages);
  const system = messages[0]?.role === "system" ? [textOf(messages.shift()?.content)] : [];
  const content = [...system, askForJson(asObject(format.json_schema).schema)].join("\n\n");
  body.messages = [{ role: "system", content }, ...messages];
}
