import type { LanguageModelV4StreamPart } from "@ai-sdk/provider";
import type { Block, Writer } from "./translation.ts";

/**
 * Turns the AI SDK's stream parts, which may interleave, into events for one block after another.
 * A tool call streams live if it can; what arrives while it is open waits for its end.
 */
export function sequenceBlocks(writer: Writer): {
  blocks: Block[];
  push(part: LanguageModelV4StreamPart): string;
  flush(): string;
} {
  const blocks: Block[] = [];
  const waiting: LanguageModelV4StreamPart[] = [];
  let current: Block | undefined;

  const add = (text: string): string => {
    if (!current || !text) return "";
    current.text += text;
    return writer.delta(current, blocks.length - 1, text);
  };
  const close = (): string => {
    if (!current) return "";
    const events =
      (current.kind === "call" && !current.text.trim() ? add("{}") : "") +
      writer.close(current, blocks.length - 1);
    current = undefined;
    return events;
  };
  const open = (block: Block): string => {
    const closing = close();
    current = block;
    return closing + writer.open(block, blocks.push(block) - 1);
  };
  const say = (kind: "text" | "reasoning", text: string): string => {
    if (!text || (kind === "reasoning" && !writer.showsReasoning)) return "";
    return (current?.kind === kind ? "" : open({ kind, text: "" })) + add(text);
  };

  function push(part: LanguageModelV4StreamPart): string {
    if (current?.kind === "call") return pushDuring(current, part);
    if (part.type === "text-delta") return say("text", part.delta);
    if (part.type === "reasoning-delta") return say("reasoning", part.delta);
    if (part.type === "tool-input-start")
      return open({ kind: "call", id: part.id, name: part.toolName, text: "" });
    if (part.type !== "tool-call") return "";
    return (
      open({ kind: "call", id: part.toolCallId, name: part.toolName, text: "" }) + add(part.input) + close()
    );
  }

  function pushDuring(call: Block & { kind: "call" }, part: LanguageModelV4StreamPart): string {
    if (part.type === "tool-input-delta" && part.id === call.id) return add(part.delta);
    if (part.type === "tool-call" && part.toolCallId === call.id)
      return add(part.input.slice(call.text.length)) + release();
    // Another call's pieces are not needed: it comes whole at its end.
    if (!part.type.startsWith("tool-input")) waiting.push(part);
    return "";
  }

  const release = (): string => close() + waiting.splice(0).map(push).join("");
  return { blocks, push, flush: () => release() + close() };
}
