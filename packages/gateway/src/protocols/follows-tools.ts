import { asObjects, asText, type JsonObject, textOf } from "./json.ts";

/**
 * Whether a model has used tools since it last said anything. It may then have nothing to add, so an empty
 * reply is the end of its work. Agents put notes of their own after a tool's result, which change nothing.
 */
export function followsTools(body: JsonObject): boolean {
  const latest = asObjects(body.messages ?? body.input).findLast((item) => isResult(item) || isSpeech(item));
  return latest !== undefined && isResult(latest);
}

function isResult({ role, type, content }: JsonObject): boolean {
  if (role === "tool" || role === "function" || asText(type).endsWith("call_output")) return true;
  return asObjects(content).some((part) => part.type === "tool_result");
}

function isSpeech({ role, content }: JsonObject): boolean {
  // Claude Code keeps an empty reply in its history under these words.
  return role === "assistant" && !["", "(no content)"].includes(textOf(content).trim());
}
