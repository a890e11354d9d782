import type { LanguageModelV4Message } from "@ai-sdk/provider";
import { asObject, asObjects, asText, type JsonObject, partsOf, textOf } from "../json.ts";
import {
  callPart,
  filePart,
  jsonOutput,
  type Part,
  refuse,
  textPart,
  toolChoice,
  toolResult,
} from "./parts.ts";
import { flatName, isHosted, readResponsesTools } from "./responses-tools.ts";
import type { Call } from "./translation.ts";

/** Reads an OpenAI responses request. */
export function readResponses(body: JsonObject): Call {
  const items =
    typeof body.input === "string" ? [{ role: "user", content: body.input }] : asObjects(body.input);
  const choice = asObject(body.tool_choice);
  const format = asObject(asObject(body.text).format);
  return {
    prompt: [{ role: "system", content: asText(body.instructions) }, ...items.flatMap(readItem)],
    tools: readResponsesTools(body.tools).map(({ offered }) => offered),
    hostedTools: asObjects(body.tools)
      .filter(isHosted)
      .map(({ type }) => asText(type)),
    toolChoice: toolChoice(choice.mode ?? body.tool_choice, flatName(choice.name, choice.namespace)),
    parallelTools: body.parallel_tool_calls !== false,
    ...jsonOutput(format.type, format),
  };
}

function readItem(item: JsonObject): LanguageModelV4Message[] {
  switch (item.type ?? "message") {
    case "message":
      return [readMessage(item)];
    case "function_call":
    case "custom_tool_call": {
      const input = item.type === "function_call" ? item.arguments : { input: item.input };
      return [
        { role: "assistant", content: [callPart(item.call_id, flatName(item.name, item.namespace), input)] },
      ];
    }
    case "function_call_output":
    case "custom_tool_call_output":
      return [toolResult(item.call_id, partsOf(item.output).map(readPart))];
    case "reasoning":
      return [];
    case "item_reference":
    case "compaction":
      return refuse(`an item of type "${item.type}", which only the vendor that stored it can read`);
    default:
      // What a hosted tool did is still worth reading.
      return [{ role: "user", content: [textPart(JSON.stringify(item))] }];
  }
}

function readMessage({ role, content }: JsonObject): LanguageModelV4Message {
  if (role === "system" || role === "developer") return { role: "system", content: textOf(content, "\n\n") };
  if (role !== "user" && role !== "assistant") refuse(`a message with the role "${role}"`);
  return { role, content: partsOf(content).map(readPart) };
}

function readPart(part: JsonObject): Part {
  if (part.type === "input_image") return filePart(part.image_url, "image/*");
  if (part.type === "input_file")
    return filePart(part.file_data ?? part.file_url, "application/pdf", part.filename);
  return textPart(part.text ?? part.refusal ?? refuse(`content of type "${part.type}"`));
}
