import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { toResponseInputItems } from "openai/lib/responses/ResponseInputItems";
import { TOKEN } from "./start-vendors.ts";

export const PROTOCOLS = ["chat", "messages", "responses"] as const;
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
export const PIXEL_URL = `data:image/png;base64,${PIXEL}`;
export const SCHEMA = {
  type: "object" as const,
  properties: { path: { type: "string" } },
  required: ["path"],
  additionalProperties: false,
};

type Options = {
  protocol: (typeof PROTOCOLS)[number];
  stream?: boolean;
  token?: string;
  model?: string;
  system?: string;
  tools?: string[];
  json?: boolean;
  think?: boolean;
  maxTokens?: number;
  /** More fields for each request. */
  extra?: object;
};
type Call = { id: string; name: string; input: unknown };
/** `finish` is the protocol's own word. `input` counts cached tokens too. */
type Heard = {
  text: string;
  calls: Call[];
  finish: unknown;
  usage: { input?: number; cached?: number | null; output?: number };
};
type Session = {
  user(text: string, image: boolean): void;
  results(results: [string, string][]): void;
  next(): Promise<Heard>;
};

export const openaiClient = (url: string, apiKey = TOKEN, maxRetries = 0) =>
  new OpenAI({ baseURL: `${url}/v1`, apiKey, maxRetries });
export const anthropicClient = (url: string, apiKey = TOKEN, maxRetries = 0) =>
  new Anthropic({ baseURL: url, apiKey, authToken: null, maxRetries });

/** A conversation held with a vendor's own package, whose replies go back into its history as they came. */
export function converse(url: string, options: Options) {
  const session = { chat, messages, responses }[options.protocol](url, {
    model: "pool",
    maxTokens: 8000,
    ...options,
  });
  return {
    say(text: string, { image = false } = {}) {
      session.user(text, image);
      return session.next();
    },
    /** Answers each call, and may add a user's words after the results. */
    answer({ calls }: Heard, result = (call: Call) => `result of ${call.name}`, words?: string) {
      session.results(calls.map((call) => [call.id, result(call)]));
      if (words) session.user(words, false);
      return session.next();
    },
  };
}

type Settings = Options & { model: string; maxTokens: number };

function chat(
  url: string,
  { stream, token, model, system, tools, json, think, maxTokens, extra }: Settings,
): Session {
  const { completions } = openaiClient(url, token).chat;
  const history: OpenAI.ChatCompletionMessageParam[] = system ? [{ role: "system", content: system }] : [];
  return {
    user: (text, image) =>
      history.push({
        role: "user",
        content: image
          ? [
              { type: "text", text },
              { type: "image_url", image_url: { url: PIXEL_URL } },
            ]
          : text,
      }),
    results: (results) =>
      history.push(...results.map(([id, content]) => ({ role: "tool" as const, tool_call_id: id, content }))),
    async next() {
      const body: Omit<OpenAI.ChatCompletionCreateParams, "stream"> = {
        model,
        messages: history,
        max_tokens: maxTokens,
        tools: tools?.map((name) => ({ type: "function", function: { name, parameters: SCHEMA } })),
        response_format: json
          ? { type: "json_schema", json_schema: { name: "answer", schema: SCHEMA } }
          : undefined,
        reasoning_effort: think ? "low" : undefined,
        ...extra,
      };
      const { choices, usage } = stream
        ? await completions.stream({ ...body, stream_options: { include_usage: true } }).finalChatCompletion()
        : await completions.create(body);
      const [{ message, finish_reason }] = choices as [OpenAI.ChatCompletion.Choice];
      history.push(message);
      return {
        text: message.content ?? "",
        calls: (message.tool_calls ?? [])
          .filter((call) => call.type === "function")
          .map(({ id, function: called }) => ({
            id,
            name: called.name,
            input: JSON.parse(called.arguments),
          })),
        finish: finish_reason,
        usage: {
          input: usage?.prompt_tokens,
          cached: usage?.prompt_tokens_details?.cached_tokens,
          output: usage?.completion_tokens,
        },
      };
    },
  };
}

function messages(
  url: string,
  { stream, token, model, system, tools, json, think, maxTokens, extra }: Settings,
): Session {
  const api = anthropicClient(url, token).messages;
  const history: Anthropic.MessageParam[] = [];
  const picture = {
    type: "image",
    source: { type: "base64", media_type: "image/png", data: PIXEL },
  } as const;
  return {
    user: (text, image) =>
      history.push({ role: "user", content: image ? [{ type: "text", text }, picture] : text }),
    results: (results) =>
      history.push({
        role: "user",
        content: results.map(([id, content]) => ({ type: "tool_result", tool_use_id: id, content })),
      }),
    async next() {
      const body: Anthropic.MessageCreateParamsNonStreaming = {
        model,
        system,
        messages: history,
        max_tokens: maxTokens,
        tools: tools?.map((name) => ({ name, input_schema: SCHEMA })),
        output_config: json ? { format: { type: "json_schema", schema: SCHEMA } } : undefined,
        thinking: think ? { type: "enabled", budget_tokens: 2048 } : undefined,
        ...extra,
      };
      const { content, stop_reason, usage } = stream
        ? await api.stream(body).finalMessage()
        : await api.create(body);
      history.push({ role: "assistant", content });
      const cached = usage.cache_read_input_tokens;
      return {
        text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
        calls: content
          .filter((block) => block.type === "tool_use")
          .map(({ id, name, input }) => ({ id, name, input })),
        finish: stop_reason,
        usage: {
          input: usage.input_tokens + (cached ?? 0) + (usage.cache_creation_input_tokens ?? 0),
          cached,
          output: usage.output_tokens,
        },
      };
    },
  };
}

function responses(
  url: string,
  { stream, token, model, system, tools, json, think, maxTokens, extra }: Settings,
): Session {
  const api = openaiClient(url, token).responses;
  const history: OpenAI.Responses.ResponseInput = [];
  const picture = { type: "input_image", image_url: PIXEL_URL, detail: "auto" } as const;
  return {
    user: (text, image) =>
      history.push({ role: "user", content: image ? [{ type: "input_text", text }, picture] : text }),
    results: (results) =>
      history.push(
        ...results.map(([id, output]) => ({ type: "function_call_output" as const, call_id: id, output })),
      ),
    async next() {
      const body: Omit<OpenAI.Responses.ResponseCreateParams, "stream"> = {
        model,
        instructions: system,
        input: history,
        max_output_tokens: maxTokens,
        tools: tools?.map((name) => ({ type: "function", name, parameters: SCHEMA, strict: false })),
        text: json ? { format: { type: "json_schema", name: "answer", schema: SCHEMA } } : undefined,
        reasoning: think ? { effort: "low" } : undefined,
        ...extra,
      };
      const { output, output_text, usage, status, incomplete_details } = stream
        ? await api.stream(body).finalResponse()
        : await api.create(body);
      history.push(...toResponseInputItems(output));
      return {
        text: output_text,
        calls: output
          .filter((item) => item.type === "function_call")
          .map((call) => ({ id: call.call_id, name: call.name, input: JSON.parse(call.arguments) })),
        finish: incomplete_details?.reason ?? status,
        usage: {
          input: usage?.input_tokens,
          cached: usage?.input_tokens_details.cached_tokens,
          output: usage?.output_tokens,
        },
      };
    },
  };
}
