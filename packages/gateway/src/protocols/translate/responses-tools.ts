import type { LanguageModelV4FunctionTool } from "@ai-sdk/provider";
import { asObject, asObjects, asText, type JsonObject } from "../json.ts";
import { functionTool } from "./parts.ts";

/** A tool of the responses API as a plain function. A `custom` one takes free text, here in the field `input`. */
export type ResponsesTool = {
  name: string;
  namespace: string | undefined;
  custom: boolean;
  offered: LanguageModelV4FunctionTool;
};

const FREE_TEXT = { properties: { input: { type: "string" } }, required: ["input"] };

/** The other protocols have no namespaces. */
export const flatName = (name: unknown, namespace: unknown): string =>
  namespace ? `${asText(namespace)}__${asText(name)}` : asText(name);

/** Whether only OpenAI can run a tool. */
export const isHosted = ({ type }: JsonObject): boolean =>
  type !== "function" && type !== "custom" && type !== "namespace";

/** The tools that the client runs itself. */
export function readResponsesTools(tools: unknown, namespace?: string): ResponsesTool[] {
  return asObjects(tools).flatMap((tool) => {
    if (isHosted(tool)) return [];
    const name = asText(tool.name);
    if (tool.type === "namespace") return readResponsesTools(tool.tools, name);
    const custom = tool.type === "custom";
    const { definition } = asObject(tool.format);
    const hint = `Put the whole text in "input".${definition ? ` Its grammar:\n${definition}` : ""}`;
    const description = custom ? `${asText(tool.description)}\n\n${hint}` : tool.description;
    const offered = functionTool(
      { ...tool, name: flatName(name, namespace), description },
      custom ? FREE_TEXT : tool.parameters,
    );
    return [{ name, namespace, custom, offered }];
  });
}
