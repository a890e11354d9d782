import { createParser } from "eventsource-parser";
import { readChat } from "./chat/read-reply.ts";
import { asObject, asObjects, type JsonObject, parseObject } from "./json.ts";
import { readMessage } from "./messages/read-reply.ts";
import { billedUsage, findFailure, type Reading, startReading, usageOf } from "./reading.ts";
import { formatEvent } from "./sse.ts";
import type { ModelRequest, Outcome, Target, UpstreamReply, Wire } from "./types.ts";

/** Makes one attempt: asks the target in its protocol and answers in the client's. Never throws. */
export async function exchange(request: ModelRequest, target: Target, wire: Wire): Promise<Outcome> {
  const chat = target.api === "openai";
  if (request.protocol !== (chat ? "chat" : "messages")) {
    return { kind: "untranslatable", message: `A ${request.protocol} request cannot go to this provider.` };
  }
  const reading = startReading();
  const read = chat ? readChat : readMessage;
  try {
    const body: JsonObject = { ...request.body, model: target.model };
    const headers: Record<string, string> = { "content-type": "application/json" };
    if (chat && request.stream)
      body.stream_options = { ...asObject(body.stream_options), include_usage: true };
    if (!chat) headers["anthropic-version"] = "2023-06-01";
    if (target.key)
      headers[chat ? "authorization" : "x-api-key"] = chat ? `Bearer ${target.key}` : target.key;
    const reply = await wire.send({
      path: chat ? "/chat/completions" : "/messages",
      headers,
      body: JSON.stringify(body),
    });
    if (reply.statusCode >= 300) {
      return { kind: "error", status: reply.statusCode, headers: reply.headers, body: await readText(reply) };
    }
    let text = "";
    if (request.stream) await relay(request, reply, reading, read, wire);
    else {
      text = await readText(reply);
      read(parseObject(text) ?? {}, reading);
    }
    return (
      findFailure(reading, request) ?? { kind: "answered", body: text, usage: usageOf(reading, request) }
    );
  } catch (error) {
    return { kind: "interrupted", error, usage: billedUsage(reading, request) };
  }
}

async function readText(reply: UpstreamReply): Promise<string> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of reply.body) chunks.push(chunk);
  return Buffer.concat(chunks).toString();
}

async function relay(
  request: ModelRequest,
  reply: UpstreamReply,
  reading: Reading,
  read: typeof readChat,
  wire: Wire,
): Promise<void> {
  const wantsUsage = asObject(request.body.stream_options).include_usage === true;
  const decoder = new TextDecoder();
  let pending = "";
  const parser = createParser({
    onEvent({ data, event }) {
      const value = parseObject(data) ?? {};
      read(value, reading);
      const onlyUsage = request.protocol === "chat" && value.usage && asObjects(value.choices).length === 0;
      if (!reading.error && (wantsUsage || !onlyUsage) && (reading.finish || data !== "[DONE]"))
        pending += formatEvent(data, event);
    },
  });
  for await (const chunk of reply.body) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    if (reading.error) return;
    if (pending && (reading.answer + reading.thought > 0 || reading.finish === "cut")) {
      await wire.write(pending);
      pending = "";
    }
  }
}
