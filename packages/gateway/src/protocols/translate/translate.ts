import { randomUUID } from "node:crypto";
import type { LanguageModelV4Content, LanguageModelV4StreamPart } from "@ai-sdk/provider";
import { askedLevel } from "../fit/thinking-levels.ts";
import { finishOf, usageOf } from "../reading.ts";
import { type Attempt, endStream, Failure, unreadable } from "../upstream.ts";
import { callOptions } from "./call-options.ts";
import { sdkModel } from "./sdk-model.ts";
import { sequenceBlocks } from "./sequence-blocks.ts";
import { collectThoughts } from "./thoughts.ts";
import type { Block, Ending } from "./translation.ts";
import { writeChat } from "./write-chat.ts";
import { writeMessages } from "./write-messages.ts";
import { writeResponses } from "./write-responses.ts";

type Parts = AsyncIterable<LanguageModelV4StreamPart> | LanguageModelV4StreamPart[];

const WRITERS = { chat: writeChat, messages: writeMessages, responses: writeResponses };

/** Serves a client from a provider of another protocol. Returns the reply's body, unless it is streamed. */
export async function translate(given: Attempt): Promise<string> {
  const { request, target, wire } = given;
  const attempt = { ...given, target: { ...target, thinking: target.thinking ?? askedLevel(request.body) } };

  /** What was thrown outside the SDK; anything else is the SDK's own complaint. */
  const ours: unknown[] = [];
  const rethrow = (error: unknown): never => {
    ours.push(error);
    throw error;
  };
  const write = async (events: string): Promise<void> => wire.write(events);
  try {
    const { options, jsonByPrompt } = callOptions(attempt);
    const model = sdkModel(attempt, rethrow);
    const parts = request.stream
      ? (await model.doStream(options)).stream
      : (await model.doGenerate(options)).content.flatMap(asStreamed);
    return await reword(attempt, jsonByPrompt ? unfence(parts) : parts, (events) =>
      write(events).catch(rethrow),
    );
  } catch (error) {
    if (ours.length > 0) throw ours[0];
    const reason = (error instanceof Error ? error.message : JSON.stringify(error)).slice(0, 300);
    if (attempt.reading.asked) throw unreadable(attempt, `The reply could not be translated: ${reason}`);
    throw new Failure({
      kind: "untranslatable",
      message: `The request cannot be put in the ${target.api} protocol: ${reason}`,
    });
  }
}

async function reword(
  attempt: Attempt,
  parts: Parts,
  write: (events: string) => Promise<void>,
): Promise<string> {
  const { request, target } = attempt;
  const stamp = {
    id: randomUUID().replaceAll("-", ""),
    model: target.model,
    created: Math.floor(Date.now() / 1000),
  };
  const writer = WRITERS[request.protocol](request.body, stamp);
  const sequence = sequenceBlocks(writer);
  const thoughts = collectThoughts(attempt);
  let pending = writer.start();
  let begun = false;
  for await (const part of parts) {
    if (part.type === "error") throw part.error;
    thoughts.see(part);
    const events = sequence.push(part);
    pending += events;
    begun ||=
      sequence.blocks.at(-1)?.kind === "call" ||
      (events !== "" && "delta" in part && part.delta.trim() !== "");
    // From the finish on, all waits until the reply is known to be good.
    if (request.stream && events && begun && !attempt.reading.finish && !attempt.reading.declined) {
      await write(pending);
      pending = "";
    }
  }
  pending += sequence.flush();
  thoughts.keep();
  const ending = endingOf(attempt, sequence.blocks);
  if (!request.stream) return JSON.stringify(writer.whole(ending));
  return endStream({ reading: attempt.reading, wire: { write } }, pending + writer.end(ending));
}

/** Some vendors say "stop" after a tool call, and JSON output may have come as one. */
function endingOf({ reading, request }: Attempt, blocks: Block[]): Ending {
  const finish = finishOf(reading);
  const called = finish === "done" && blocks.some(({ kind }) => kind === "call");
  return { blocks, finish: called ? "tools" : finish, usage: usageOf(reading, request) };
}

function asStreamed(content: LanguageModelV4Content): LanguageModelV4StreamPart[] {
  if (content.type === "text") {
    return [
      { type: "text-delta", id: "", delta: content.text },
      { type: "text-end", id: "", providerMetadata: content.providerMetadata },
    ];
  }
  if (content.type !== "reasoning") return content.type === "tool-call" ? [content] : [];
  return [
    { type: "reasoning-start", id: "", providerMetadata: content.providerMetadata },
    { type: "reasoning-delta", id: "", delta: content.text },
  ];
}

/** Holds the text back, to take it out of the Markdown fence in which models like to put JSON. */
async function* unfence(parts: Parts): AsyncGenerator<LanguageModelV4StreamPart> {
  let text = "";
  for await (const part of parts) {
    if (part.type === "text-delta") text += part.delta;
    else yield part;
  }
  yield { type: "text-delta", id: "", delta: /^```(?:json)?\n(.*)\n```$/s.exec(text.trim())?.[1] ?? text };
}
