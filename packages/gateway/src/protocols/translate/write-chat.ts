import { asObject, type JsonObject } from "../json.ts";
import { formatEvent } from "../sse.ts";
import type { Usage } from "../types.ts";
import { type Block, promptTokensOf, type Stamp, type Writer } from "./translation.ts";

const FINISHES = {
  done: "stop",
  "stop-sequence": "stop",
  tools: "tool_calls",
  length: "length",
  filter: "content_filter",
};

/** Words a reply as a chat completion. */
export function writeChat(request: JsonObject, { id, model, created }: Stamp): Writer {
  const head = { id: `chatcmpl-${id}`, object: "chat.completion.chunk", created, model };
  const chunk = (delta: object, reason: string | null = null): string =>
    formatEvent({ ...head, choices: [{ index: 0, delta, finish_reason: reason }] });
  let call = -1;
  return {
    showsReasoning: true,
    whole({ blocks, finish, usage }) {
      const calls = blocks.filter((block) => block.kind === "call").map(callOf);
      const message = {
        role: "assistant",
        content: textOf(blocks, "text") || (calls.length > 0 ? null : ""),
        refusal: null,
        reasoning_content: textOf(blocks, "reasoning") || undefined,
        tool_calls: calls.length > 0 ? calls : undefined,
      };
      const choice = { index: 0, message, logprobs: null, finish_reason: FINISHES[finish] };
      return { ...head, object: "chat.completion", choices: [choice], usage: usageOf(usage) };
    },
    start: () => chunk({ role: "assistant", content: "" }),
    open: (block) =>
      block.kind === "call" ? chunk({ tool_calls: [{ index: ++call, ...callOf(block) }] }) : "",
    delta(block, _, text) {
      if (block.kind === "call")
        return chunk({ tool_calls: [{ index: call, function: { arguments: text } }] });
      return chunk(block.kind === "text" ? { content: text } : { reasoning_content: text });
    },
    close: () => "",
    end({ finish, usage }) {
      const counted = asObject(request.stream_options).include_usage
        ? formatEvent({ ...head, choices: [], usage: usageOf(usage) })
        : "";
      return chunk({}, FINISHES[finish]) + counted + formatEvent("[DONE]");
    },
  };
}

const textOf = (blocks: Block[], kind: Block["kind"]): string =>
  blocks.map((block) => (block.kind === kind ? block.text : "")).join("");

const callOf = ({ id, name, text }: Block & { kind: "call" }): object => ({
  id,
  type: "function",
  function: { name, arguments: text },
});

const usageOf = (usage: Usage): object => ({
  prompt_tokens: promptTokensOf(usage),
  completion_tokens: usage.output,
  total_tokens: promptTokensOf(usage) + usage.output,
  prompt_tokens_details: { cached_tokens: usage.cachedInput, cache_write_tokens: usage.cacheWrite },
  completion_tokens_details: { reasoning_tokens: usage.reasoning },
});
