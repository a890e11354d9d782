import { type Completion, type Dialect, parseInput, pieces } from "./dialect.ts";
import type { Message, Tokens } from "./script.ts";

type Part = { type: string; text?: string; image_url?: { url: string }; cache_control?: object };
type Call = {
  id: string;
  function: { name: string; arguments: string };
  extra_content?: { google?: { thought_signature?: string } };
};

export type ChatMessage = {
  role: string;
  content?: string | Part[] | null;
  tool_calls?: Call[];
  tool_call_id?: string;
  reasoning_content?: string;
};

export type ChatBody = {
  model: string;
  messages: ChatMessage[];
  tools?: { type: string; function: { name: string } }[];
  stream?: boolean;
  stream_options?: { include_usage?: boolean };
  response_format?: { type: string };
  [field: string]: unknown;
};

const FINISH = { stop: "stop", tools: "tool_calls", length: "length", filter: "content_filter" };

export const partsOf = ({ content }: ChatMessage): Part[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
const textOf = (message: ChatMessage): string =>
  partsOf(message)
    .flatMap((part) => part.text ?? [])
    .join("\n");
const isSystem = ({ role }: ChatMessage): boolean => role === "system" || role === "developer";
const event = (data: object): string => `data: ${JSON.stringify(data)}\n\n`;

function readMessage(message: ChatMessage): Message {
  return {
    role: message.role as Message["role"],
    text: textOf(message),
    images: partsOf(message).flatMap((part) => part.image_url?.url ?? []),
    toolCalls: (message.tool_calls ?? []).map((call) => ({
      id: call.id,
      name: call.function.name,
      input: parseInput(call.function.arguments),
    })),
    ...(message.tool_call_id && { toolCallId: message.tool_call_id }),
  };
}

const callsOf = ({ toolCalls, callSignature }: Completion): (Call & { type: "function" })[] =>
  toolCalls.map(({ id, name, json }, index) => ({
    id,
    type: "function",
    function: { name, arguments: json },
    ...(callSignature && index === 0 && { extra_content: { google: { thought_signature: callSignature } } }),
  }));

function usageOf({ input, cachedInput, cacheWrite, output, reasoning }: Tokens): object {
  const prompt = input + cachedInput + cacheWrite;
  return {
    prompt_tokens: prompt,
    completion_tokens: output,
    total_tokens: prompt + output,
    prompt_tokens_details: { cached_tokens: cachedInput, cache_write_tokens: cacheWrite },
    completion_tokens_details: { reasoning_tokens: reasoning },
  };
}

const envelope = ({ id, model }: Completion, object: string): object => ({
  id: `chatcmpl-${id}`,
  object,
  created: 1_700_000_000,
  model,
});

function error(status: number, message: string): object {
  const code = { 401: "invalid_api_key", 404: "model_not_found", 429: "rate_limit_exceeded" }[status] ?? null;
  return {
    error: { message, type: status < 500 ? "invalid_request_error" : "server_error", param: null, code },
  };
}

/** OpenAI's chat completions. */
export const openai: Dialect<ChatBody> = {
  read: ({ messages, tools = [] }) => ({
    system: messages.filter(isSystem).map(textOf).join("\n"),
    messages: messages.filter((message) => !isSystem(message)).map(readMessage),
    tools: tools.map((tool) => tool.function.name),
  }),

  blocks: ({ messages, tools = [] }) => [
    ...tools.map((tool) => ({ text: JSON.stringify(tool.function), marked: "cache_control" in tool })),
    ...messages.flatMap((message) => [
      ...partsOf(message).map((part) => ({ text: part.text ?? part.type, marked: "cache_control" in part })),
      ...(message.tool_calls ?? []).map((call) => ({
        text: call.id + call.function.arguments,
        marked: false,
      })),
    ]),
  ],

  callId: (serial) => `call_${serial}`,

  whole(completion) {
    const { text, thinking, finish, tokens } = completion;
    const calls = callsOf(completion);
    const message = {
      role: "assistant",
      content: text || null,
      reasoning_content: thinking || undefined,
      tool_calls: calls.length > 0 ? calls : undefined,
    };
    return {
      ...envelope(completion, "chat.completion"),
      choices: [{ index: 0, message, finish_reason: finish ? FINISH[finish] : null }],
      usage: tokens && usageOf(tokens),
    };
  },

  events(completion, body) {
    const { text, thinking, finish, tokens } = completion;
    const head = envelope(completion, "chat.completion.chunk");
    const chunk = (delta: object, reason: string | null = null): string =>
      event({ ...head, choices: [{ index: 0, delta, finish_reason: reason }] });
    return {
      opening: [chunk({ role: "assistant", content: "" })],
      content: [
        ...pieces(thinking).map((piece) => chunk({ reasoning_content: piece })),
        ...pieces(text).map((piece) => chunk({ content: piece })),
        ...callsOf(completion).flatMap((call, index) => [
          chunk({ tool_calls: [{ index, ...call, function: { ...call.function, arguments: "" } }] }),
          ...pieces(call.function.arguments).map((piece) =>
            chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
          ),
        ]),
      ],
      closing: [
        ...(finish ? [chunk({}, FINISH[finish])] : []),
        ...(tokens && body.stream_options?.include_usage
          ? [event({ ...head, choices: [], usage: usageOf(tokens) })]
          : []),
        "data: [DONE]\n\n",
      ],
    };
  },

  error,
  errorEvent: (message) => event(error(500, message)),
  overflow: (tokens, context) => ({
    error: {
      message: `This model's maximum context length is ${context} tokens. However, your messages resulted in ${tokens} tokens.`,
      type: "invalid_request_error",
      param: "messages",
      code: "context_length_exceeded",
    },
  }),
};
