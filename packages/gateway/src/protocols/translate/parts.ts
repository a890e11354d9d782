import type {
  JSONSchema7,
  LanguageModelV4FilePart,
  LanguageModelV4FunctionTool,
  LanguageModelV4Message,
  LanguageModelV4TextPart,
  LanguageModelV4ToolCallPart,
  LanguageModelV4ToolChoice,
} from "@ai-sdk/provider";
import { asObject, asText, isObject, type JsonObject, parseObject } from "../json.ts";
import type { Call } from "./translation.ts";

export type Part = LanguageModelV4TextPart | LanguageModelV4FilePart;

export const textPart = (text: unknown): LanguageModelV4TextPart => ({ type: "text", text: asText(text) });

/** Stops the translation of a request that holds what the other protocol cannot say. */
export function refuse(what: string): never {
  throw new Error(`it holds ${what}`);
}

/** A picture or a document, given by a data URL or an address. The provider fetches an address, not the gateway. */
export function filePart(url: unknown, mediaType: string, filename?: unknown): LanguageModelV4FilePart {
  const text = asText(url) || refuse("a file that is stored at another vendor");
  const named = { type: "file", filename: asText(filename) || undefined } as const;
  const inline = /^data:([^;,]+)[^,]*;base64,/.exec(text);
  if (inline)
    return {
      ...named,
      mediaType: inline[1] ?? mediaType,
      data: { type: "data", data: text.slice(inline[0].length) },
    };
  return {
    ...named,
    mediaType,
    data: { type: "url", url: URL.parse(text) ?? refuse("a file whose address is no URL") },
  };
}

/** Some models write arguments that are no JSON object, and others accept nothing else in their history. */
export function callPart(id: unknown, name: unknown, input: unknown): LanguageModelV4ToolCallPart {
  return {
    type: "tool-call",
    toolCallId: asText(id),
    toolName: asText(name),
    input: isObject(input) ? input : inputOf(asText(input)),
  };
}

export const inputOf = (json: string): JsonObject =>
  parseObject(json) ?? (json.trim() ? { unparsed: json } : {});

/** A tool's result as a message of its own. */
export function toolResult(id: unknown, parts: Part[], failed = false): LanguageModelV4Message {
  const value = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
  const output = parts.some(({ type }) => type === "file")
    ? ({ type: "content", value: parts } as const)
    : ({ type: failed ? "error-text" : "text", value } as const);
  return { role: "tool", content: [{ type: "tool-result", toolCallId: asText(id), toolName: "", output }] };
}

export function functionTool(
  { name, description, strict }: JsonObject,
  schema: unknown,
): LanguageModelV4FunctionTool {
  return {
    type: "function",
    name: asText(name),
    description: asText(description) || undefined,
    inputSchema: { type: "object", properties: {}, ...asObject(schema) } as JSONSchema7,
    strict: strict === true || undefined,
  };
}

/** A choice of tool from its mode, in any protocol's word, or from the name of the one tool to call. */
export function toolChoice(mode: unknown, name: unknown): LanguageModelV4ToolChoice | undefined {
  if (asText(name)) return { type: "tool", toolName: asText(name) };
  if (mode === "any" || mode === "required") return { type: "required" };
  return mode === "none" || mode === "auto" ? { type: mode } : undefined;
}

/** JSON output from a format's type and the object that holds its schema. */
export function jsonOutput(
  type: unknown,
  { schema, name, strict }: JsonObject,
): Pick<Call, "responseFormat" | "strictSchema"> {
  if (type !== "json_object" && type !== "json_schema") return { strictSchema: false };
  return {
    responseFormat: {
      type: "json",
      schema: isObject(schema) ? schema : undefined,
      name: asText(name) || undefined,
    },
    strictSchema: strict === true,
  };
}

export function stopSequences(stop: unknown): string[] | undefined {
  const texts = [stop].flat().flatMap((text) => asText(text) || []);
  return texts.length > 0 ? texts : undefined;
}
