import type { LanguageModelV4Message } from "@ai-sdk/provider";
import { isThinking } from "../fit/fit-messages-history.ts";
import { asObject, asObjects, asText, type JsonObject, partsOf, textOf } from "../json.ts";
import {
  callPart,
  filePart,
  functionTool,
  jsonOutput,
  type Part,
  refuse,
  stopSequences,
  textPart,
  toolChoice,
  toolResult,
} from "./parts.ts";
import type { Call } from "./translation.ts";

/** Claude Code opens its system prompt with a note for Anthropic, which would spoil another vendor's cache. */
const BILLING_NOTE = "x-anthropic-billing-header:";

/** Reads an Anthropic messages request. */
export function readMessages(body: JsonObject): Call {
  const system = partsOf(body.system).filter(({ text }) => !asText(text).startsWith(BILLING_NOTE));
  const tools = asObjects(body.tools);
  const choice = asObject(body.tool_choice);
  const format = asObject(asObject(body.output_config).format ?? body.output_format);
  return {
    prompt: [
      { role: "system", content: textOf(system, "\n\n") },
      ...asObjects(body.messages).flatMap(readMessage),
    ],
    tools: tools.filter((tool) => tool.input_schema).map((tool) => functionTool(tool, tool.input_schema)),
    hostedTools: tools.filter((tool) => !tool.input_schema).map((tool) => asText(tool.name ?? tool.type)),
    toolChoice: toolChoice(choice.type, choice.name),
    parallelTools: choice.disable_parallel_tool_use !== true,
    stopSequences: stopSequences(body.stop_sequences),
    ...jsonOutput(format.type, format),
  };
}

function readMessage({ role, content }: JsonObject): LanguageModelV4Message[] {
  const blocks = partsOf(content).filter((block) => !isThinking(block));
  if (role === "system") return [{ role, content: textOf(content) }];
  if (role === "assistant") {
    const parts = blocks.map((block) =>
      block.type === "tool_use" ? callPart(block.id, block.name, block.input) : readBlock(block),
    );
    return [{ role, content: parts }];
  }
  if (role !== "user") refuse(`a message with the role "${role}"`);
  return blocks.map((block) =>
    block.type === "tool_result"
      ? toolResult(block.tool_use_id, partsOf(block.content).map(readBlock), block.is_error === true)
      : { role, content: [readBlock(block)] },
  );
}

function readBlock(block: JsonObject): Part {
  if (block.type === "text") return textPart(block.text);
  if (block.type !== "image" && block.type !== "document") {
    // What Anthropic's own tools did or found is still worth reading, though not its ciphertext.
    return textPart(
      JSON.stringify(block, (field, value) =>
        /^encrypted_|^cache_control$/.test(field) ? undefined : value,
      ),
    );
  }
  const { type, data, media_type, url, content } = asObject(block.source);
  if (type === "text" || type === "content") return textPart(data ?? textOf(content));
  const address = type === "base64" ? `data:${media_type};base64,${data}` : url;
  return filePart(address, block.type === "image" ? "image/*" : "application/pdf", block.title);
}
