import { asText, type JsonObject } from "../json.ts";
import { formatEvent } from "../sse.ts";
import type { Usage } from "../types.ts";
import { inputOf } from "./parts.ts";
import { readResponsesTools } from "./responses-tools.ts";
import { type Block, type Ending, promptTokensOf, type Stamp, type Writer } from "./translation.ts";

const INCOMPLETE: Partial<Record<Ending["finish"], string>> = {
  length: "max_output_tokens",
  filter: "content_filter",
};

/** For text and for reasoning: the names of its events, of its part's position, and that part. */
const TEXTS = {
  text: {
    events: { part: "content_part", text: "output_text" },
    position: { content_index: 0 },
    partOf: (text: string) => ({ type: "output_text", text, annotations: [] }),
  },
  reasoning: {
    events: { part: "reasoning_summary_part", text: "reasoning_summary_text" },
    position: { summary_index: 0 },
    partOf: (text: string) => ({ type: "summary_text", text }),
  },
};

/** Words a reply as an OpenAI response. */
export function writeResponses(request: JsonObject, { id, model, created }: Stamp): Writer {
  const tools = new Map(readResponsesTools(request.tools).map((tool) => [tool.offered.name, tool]));
  const head = {
    id: `resp_${id}`,
    object: "response",
    created_at: created,
    model,
    error: null,
    store: false,
  };
  let sequence = 0;
  const event = (name: string, data: object): string =>
    formatEvent({ type: `response.${name}`, sequence_number: sequence++, ...data }, `response.${name}`);
  const isCustom = (block: Block): boolean => block.kind === "call" && tools.get(block.name)?.custom === true;
  const itemId = ({ kind }: Block, index: number): string =>
    `${{ text: "msg", reasoning: "rs", call: "fc" }[kind]}_${id}${index}`;
  const place = (block: Block, index: number): object => ({
    item_id: itemId(block, index),
    output_index: index,
    ...(block.kind !== "call" && TEXTS[block.kind].position),
  });

  function itemOf(block: Block, index: number, done: boolean): JsonObject {
    const item = { id: itemId(block, index), status: done ? "completed" : "in_progress" };
    if (block.kind !== "call") {
      const parts = done ? [TEXTS[block.kind].partOf(block.text)] : [];
      return block.kind === "text"
        ? { ...item, type: "message", role: "assistant", content: parts }
        : { id: item.id, type: "reasoning", summary: parts };
    }
    const { name = block.name, namespace } = tools.get(block.name) ?? {};
    const call = { ...item, call_id: block.id, name, namespace };
    return isCustom(block)
      ? { ...call, type: "custom_tool_call", input: asText(inputOf(block.text).input) || block.text }
      : { ...call, type: "function_call", arguments: block.text };
  }

  function whole({ blocks, finish, usage }: Ending): JsonObject {
    const reason = INCOMPLETE[finish];
    return {
      ...head,
      status: reason ? "incomplete" : "completed",
      incomplete_details: reason ? { reason } : null,
      output: blocks.map((block, index) => itemOf(block, index, true)),
      usage: usageOf(usage),
    };
  }

  function closeContent(block: Block, index: number, item: JsonObject): string {
    const at = place(block, index);
    if (block.kind !== "call") {
      const { events, partOf } = TEXTS[block.kind];
      return (
        event(`${events.text}.done`, { ...at, text: block.text }) +
        event(`${events.part}.done`, { ...at, part: partOf(block.text) })
      );
    }
    if (!isCustom(block))
      return event("function_call_arguments.done", { ...at, name: item.name, arguments: block.text });
    return (
      event("custom_tool_call_input.delta", { ...at, delta: item.input }) +
      event("custom_tool_call_input.done", { ...at, input: item.input })
    );
  }

  return {
    showsReasoning: true,
    whole,
    start() {
      const response = { ...head, status: "in_progress", incomplete_details: null, output: [], usage: null };
      return event("created", { response }) + event("in_progress", { response });
    },
    open(block, index) {
      const added = event("output_item.added", { output_index: index, item: itemOf(block, index, false) });
      if (block.kind === "call") return added;
      const { events, partOf } = TEXTS[block.kind];
      return added + event(`${events.part}.added`, { ...place(block, index), part: partOf("") });
    },
    delta(block, index, delta) {
      // Free text can be taken out of its JSON only once that is whole.
      if (isCustom(block)) return "";
      const name = block.kind === "call" ? "function_call_arguments" : TEXTS[block.kind].events.text;
      return event(`${name}.delta`, { ...place(block, index), delta });
    },
    close(block, index) {
      const item = itemOf(block, index, true);
      return closeContent(block, index, item) + event("output_item.done", { output_index: index, item });
    },
    end(ending) {
      const response = whole(ending);
      return event(asText(response.status), { response });
    },
  };
}

const usageOf = (usage: Usage): object => ({
  input_tokens: promptTokensOf(usage),
  input_tokens_details: { cached_tokens: usage.cachedInput, cache_write_tokens: usage.cacheWrite },
  output_tokens: usage.output,
  output_tokens_details: { reasoning_tokens: usage.reasoning },
  total_tokens: promptTokensOf(usage) + usage.output,
});
