import type { LanguageModelV4Message } from "@ai-sdk/provider";
import { asNumber, asObject, asObjects, type JsonObject, partsOf, textOf } from "../json.ts";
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

/** Reads a chat completions request. */
export function readChat(body: JsonObject): Call {
  if ((asNumber(body.n) ?? 1) > 1) refuse('a wish for several choices ("n")');
  if (body.functions) refuse('the retired "functions"; use "tools"');
  const format = asObject(body.response_format);
  return {
    prompt: asObjects(body.messages).map(readMessage),
    tools: asObjects(body.tools).map((tool) =>
      tool.function
        ? functionTool(asObject(tool.function), asObject(tool.function).parameters)
        : refuse(`a tool of type "${tool.type}"`),
    ),
    hostedTools: [],
    toolChoice: toolChoice(body.tool_choice, asObject(asObject(body.tool_choice).function).name),
    parallelTools: body.parallel_tool_calls !== false,
    stopSequences: stopSequences(body.stop),
    ...jsonOutput(format.type, asObject(format.json_schema)),
  };
}

function readMessage(message: JsonObject): LanguageModelV4Message {
  const parts = partsOf(message.content);
  switch (message.role) {
    case "system":
    case "developer":
      return { role: "system", content: textOf(message.content) };
    case "user":
      return { role: "user", content: parts.map(readPart) };
    case "tool":
      return toolResult(message.tool_call_id, parts.map(readPart));
    case "assistant": {
      const calls = asObjects(message.tool_calls).map(({ id, function: called }) =>
        callPart(id, asObject(called).name, asObject(called).arguments),
      );
      return { role: "assistant", content: [textPart(textOf(message.content) || message.refusal), ...calls] };
    }
    default:
      return refuse(`a message with the role "${message.role}"`);
  }
}

function readPart(part: JsonObject): Part {
  if (part.type === "text") return textPart(part.text);
  if (part.type === "image_url") return filePart(asObject(part.image_url).url ?? part.image_url, "image/*");
  const file = asObject(part.file);
  return part.type === "file"
    ? filePart(file.file_data, "application/pdf", file.filename)
    : refuse(`content of type "${part.type}"`);
}
