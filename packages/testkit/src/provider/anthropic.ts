import { type Completion, type Dialect, parseInput, pieces } from "./dialect.ts";
import type { Message, Tokens } from "./script.ts";

export type ContentBlock = {
  type: string;
  text?: string;
  thinking?: string;
  signature?: string;
  data?: string;
  id?: string;
  name?: string;
  input?: Record<string, unknown>;
  tool_use_id?: string;
  content?: Content;
  source?: { url?: string; media_type?: string; data?: string };
  cache_control?: object;
};
type Content = string | ContentBlock[];

export type MessagesBody = {
  model: string;
  max_tokens?: number;
  system?: Content;
  messages: { role: string; content: Content }[];
  tools?: { name: string; type?: string; input_schema?: { type?: string }; cache_control?: object }[];
  tool_choice?: { type: string };
  thinking?: { type: string; budget_tokens?: number };
  temperature?: number;
  stream?: boolean;
  [field: string]: unknown;
};

const FINISH = { stop: "end_turn", tools: "tool_use", length: "max_tokens", filter: "refusal" };
const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

export const blocksOf = (content: Content = []): ContentBlock[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;
const textOf = (content?: Content): string =>
  blocksOf(content)
    .flatMap((block) => block.text ?? [])
    .join("\n");
const imagesOf = (content?: Content): string[] =>
  blocksOf(content).flatMap(({ type, source }) =>
    type === "image" ? (source?.url ?? `data:${source?.media_type};base64,${source?.data}`) : [],
  );
const event = (type: string, data: object = {}): string =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;

function readMessage({ role, content }: MessagesBody["messages"][number]): Message[] {
  const blocks = blocksOf(content);
  const results = blocks
    .filter((block) => block.type === "tool_result")
    .map(
      (block): Message => ({
        role: "tool",
        text: textOf(block.content),
        images: imagesOf(block.content),
        toolCalls: [],
        toolCallId: block.tool_use_id,
      }),
    );
  if (results.length === blocks.length) return results;
  const toolCalls = blocks
    .filter((block) => block.type === "tool_use")
    .map(({ id = "", name = "", input = {} }) => ({ id, name, input }));
  return [
    ...results,
    { role: role as Message["role"], text: textOf(content), images: imagesOf(content), toolCalls },
  ];
}

const usageOf = ({ input, cachedInput, cacheWrite, output }: Tokens): object => ({
  input_tokens: input,
  cache_read_input_tokens: cachedInput,
  cache_creation_input_tokens: cacheWrite,
  output_tokens: output,
});

const envelope = ({ id, model }: Completion): object => ({
  id: `msg_${id}`,
  type: "message",
  role: "assistant",
  model,
  stop_sequence: null,
});

/** Each block whole, as it opens in a stream, and its deltas. */
function contentOf({ thinking, signature, text, toolCalls }: Completion) {
  const thought = {
    whole: { type: "thinking", thinking, signature },
    start: { type: "thinking", thinking: "", signature: "" },
    deltas: [
      ...pieces(thinking).map((piece) => ({ type: "thinking_delta", thinking: piece })),
      { type: "signature_delta", signature },
    ],
  };
  const said = {
    whole: { type: "text", text },
    start: { type: "text", text: "" },
    deltas: pieces(text).map((piece) => ({ type: "text_delta", text: piece })),
  };
  const calls = toolCalls.map(({ id, name, json }) => ({
    whole: { type: "tool_use", id, name, input: parseInput(json) },
    start: { type: "tool_use", id, name, input: {} },
    deltas: ["", ...pieces(json === "{}" ? "" : json)].map((piece) => ({
      type: "input_json_delta",
      partial_json: piece,
    })),
  }));
  return [...(thinking ? [thought] : []), ...(text ? [said] : []), ...calls];
}

const error = (status: number, message: string): object => ({
  type: "error",
  error: { type: ERROR_TYPES[status] ?? "api_error", message },
});

/** Anthropic's messages. */
export const anthropic: Dialect<MessagesBody> = {
  read: ({ system, messages, tools = [] }) => ({
    system: textOf(system),
    messages: messages.filter(({ role }) => role !== "system").flatMap(readMessage),
    tools: tools.map((tool) => tool.name),
  }),

  blocks: ({ tools = [], system, messages }) =>
    [...tools, ...blocksOf(system), ...messages.flatMap((message) => blocksOf(message.content))].map(
      ({ cache_control, ...block }) => ({
        text:
          "text" in block
            ? (block.text ?? "")
            : JSON.stringify(block, (key, value) => (key === "source" ? 0 : value)),
        marked: cache_control !== undefined,
      }),
    ),

  callId: (serial) => `toolu_${serial}`,

  whole: (completion) => ({
    ...envelope(completion),
    content: contentOf(completion).map((block) => block.whole),
    stop_reason: completion.finish ? FINISH[completion.finish] : null,
    usage: completion.tokens && usageOf(completion.tokens),
  }),

  events(completion) {
    const { finish, tokens } = completion;
    const usage = tokens && usageOf({ ...tokens, output: Math.min(1, tokens.output) });
    const delta = { stop_reason: finish ? FINISH[finish] : null, stop_sequence: null };
    return {
      opening: [
        event("message_start", {
          message: { ...envelope(completion), content: [], stop_reason: null, usage },
        }),
        event("ping"),
      ],
      content: contentOf(completion).flatMap(({ start, deltas }, index) => [
        event("content_block_start", { index, content_block: start }),
        ...deltas.map((piece) => event("content_block_delta", { index, delta: piece })),
        event("content_block_stop", { index }),
      ]),
      closing: [
        event("message_delta", { delta, usage: tokens && { output_tokens: tokens.output } }),
        event("message_stop"),
      ],
    };
  },

  error,
  errorEvent: (message) => event("error", error(529, message)),
  overflow: (tokens, context) => error(400, `prompt is too long: ${tokens} tokens > ${context} maximum`),
};
