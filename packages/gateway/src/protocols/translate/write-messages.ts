import { UNSIGNED } from "../fit/signatures.ts";
import { asObject, type JsonObject } from "../json.ts";
import { formatEvent } from "../sse.ts";
import type { Usage } from "../types.ts";
import { inputOf } from "./parts.ts";
import type { Block, Stamp, Writer } from "./translation.ts";

const FINISHES = {
  done: "end_turn",
  "stop-sequence": "stop_sequence",
  tools: "tool_use",
  length: "max_tokens",
  filter: "refusal",
};

const event = (type: string, data: object = {}): string => formatEvent({ type, ...data }, type);

/** Words a reply as an Anthropic message. */
export function writeMessages(request: JsonObject, { id, model }: Stamp): Writer {
  const head = { id: `msg_${id}`, type: "message", role: "assistant", model, stop_sequence: null };
  const { type: thinking = "disabled" } = asObject(request.thinking);
  return {
    // A client that asked for none expects the first block to be the answer.
    showsReasoning: thinking !== "disabled",
    whole: ({ blocks, finish, usage }) => ({
      ...head,
      content: blocks.map(blockOf),
      stop_reason: FINISHES[finish],
      usage: usageOf(usage),
    }),
    // Chat completions count only at the end, so the real numbers come in `message_delta`.
    start: () =>
      event("message_start", {
        message: { ...head, content: [], stop_reason: null, usage: { input_tokens: 0, output_tokens: 0 } },
      }),
    open: (block, index) =>
      event("content_block_start", {
        index,
        content_block: { ...blockOf(block), ...(block.kind === "reasoning" && { signature: "" }) },
      }),
    delta: (block, index, text) => event("content_block_delta", { index, delta: deltaOf(block, text) }),
    close(block, index) {
      const signature = { index, delta: { type: "signature_delta", signature: UNSIGNED } };
      return (
        (block.kind === "reasoning" ? event("content_block_delta", signature) : "") +
        event("content_block_stop", { index })
      );
    },
    end: ({ finish, usage }) =>
      event("message_delta", {
        delta: { stop_reason: FINISHES[finish], stop_sequence: null },
        usage: usageOf(usage),
      }) + event("message_stop"),
  };
}

function blockOf(block: Block): object {
  if (block.kind === "call")
    return { type: "tool_use", id: block.id, name: block.name, input: inputOf(block.text) };
  return block.kind === "text"
    ? { type: "text", text: block.text }
    : { type: "thinking", thinking: block.text, signature: UNSIGNED };
}

function deltaOf({ kind }: Block, text: string): object {
  if (kind === "call") return { type: "input_json_delta", partial_json: text };
  return kind === "text" ? { type: "text_delta", text } : { type: "thinking_delta", thinking: text };
}

const usageOf = ({ input, cachedInput, cacheWrite, output }: Usage): object => ({
  input_tokens: input,
  cache_read_input_tokens: cachedInput,
  cache_creation_input_tokens: cacheWrite,
  output_tokens: output,
});
