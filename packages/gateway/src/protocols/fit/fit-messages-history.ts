import { asText, type JsonObject, omit, partsOf } from "../json.ts";
import { type CallIds, renameCallIds } from "./call-ids.ts";
import type { Rules } from "./rules.ts";
import { isForeign, signatureOf, UNSIGNED } from "./signatures.ts";

export const isThinking = ({ type }: JsonObject): boolean =>
  type === "thinking" || type === "redacted_thinking";

/** Makes Anthropic messages that other models wrote acceptable to this one. */
export function fitMessagesHistory(messages: JsonObject[], rules: Rules): JsonObject[] {
  const ids = renameCallIds(/^[\w-]{1,64}$/);
  const fitted: JsonObject[] = [];
  for (const given of messages) {
    const message = omit(given, rules.withoutInMessages ?? []);
    const blocks = partsOf(message.content).flatMap((block) => fitBlock(block, ids, rules));
    if (message.role === "system" && !rules.laterSystem) {
      sayAsUser(fitted, blocks);
    } else if (blocks.length > 0) {
      fitted.push(typeof message.content === "string" ? message : { ...message, content: blocks });
    } else if (message.role !== "assistant") {
      fitted.push(message.role === "user" ? { ...message, content: "(empty)" } : message);
    }
  }
  return fitted;
}

/** Adds a system message's text to the user's message before it. */
function sayAsUser(messages: JsonObject[], blocks: JsonObject[]): void {
  const earlier = messages.at(-1)?.role === "user" ? partsOf(messages.pop()?.content) : [];
  const content = [...earlier, ...blocks.filter(({ type }) => type === "text")];
  if (content.length > 0) messages.push({ role: "user", content });
}

function fitBlock(block: JsonObject, ids: CallIds, rules: Rules): JsonObject[] {
  if (isThinking(block)) {
    const signature = signatureOf(block);
    return !signature || signature === UNSIGNED || isForeign(block, rules) ? [] : [block];
  }
  if (block.type === "text") return asText(block.text).trim() ? [block] : [];
  if (block.type === "tool_use") return [{ ...block, id: ids.call(block.id) }];
  if (block.type === "tool_result") return [{ ...block, tool_use_id: ids.result(block.tool_use_id) }];
  return [block];
}
