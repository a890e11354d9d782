// What every coding agent needs of a model: a streamed tool call, with its usage. Asked with the vendors' own clients.
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";

type Call = (gateway: { url: string; token: string; model: string }) => Promise<string>;

const TOOL = { name: "get_weather", description: "Gives the weather in a city." };
const INPUT = { type: "object" as const, properties: { city: { type: "string" } }, required: ["city"] };
const messages = [{ role: "user" as const, content: "Use the tool to get the weather in Oslo." }];

function judge(input: string | undefined, outputTokens: number | undefined): string {
  if (!input || !/oslo/i.test(input))
    throw new Error(`expected a tool call for Oslo, and got ${input ?? "none"}`);
  if (!outputTokens) throw new Error("the reply came with no usage");
  return `called the tool, in ${outputTokens} tokens`;
}

/** By protocol. Each gives an account of the call, or throws. */
export const TOOL_CALLS: Record<string, Call> = {
  async "chat completions"({ url, token, model }) {
    const client = new OpenAI({ baseURL: `${url}/v1`, apiKey: token, maxRetries: 0 });
    const tools = [{ type: "function" as const, function: { ...TOOL, parameters: INPUT } }];
    const { choices, usage } = await client.chat.completions
      .stream({
        model,
        messages,
        tools,
        max_completion_tokens: 2000,
        stream_options: { include_usage: true },
      })
      .finalChatCompletion();
    const call = choices[0]?.message.tool_calls?.find((each) => each.type === "function");
    return judge(call?.function.arguments, usage?.completion_tokens);
  },

  async messages({ url, token, model }) {
    const client = new Anthropic({ baseURL: url, apiKey: token, authToken: null, maxRetries: 0 });
    const { content, usage } = await client.messages
      .stream({ model, messages, tools: [{ ...TOOL, input_schema: INPUT }], max_tokens: 2000 })
      .finalMessage();
    return judge(
      JSON.stringify(content.find((block) => block.type === "tool_use")?.input),
      usage.output_tokens,
    );
  },
};
