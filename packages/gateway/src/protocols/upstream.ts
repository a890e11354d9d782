import { createParser } from "eventsource-parser";
import { encodeBody } from "./encode-body.ts";
import { fitChat } from "./fit/fit-chat.ts";
import { fitMessages } from "./fit/fit-messages.ts";
import { fitResponses } from "./fit/fit-responses.ts";
import type { Rules } from "./fit/rules.ts";
import { Fitting } from "./fitting.ts";
import { type JsonObject, parseObject } from "./json.ts";
import type { Memory } from "./memory.ts";
import { mendChatReply } from "./mend-chat-reply.ts";
import { mendResponsesReply } from "./mend-responses-reply.ts";
import { readChatReply } from "./read-chat-reply.ts";
import { readMessagesReply } from "./read-messages-reply.ts";
import { readResponsesReply } from "./read-responses-reply.ts";
import { billedUsage, findFailure, finishOf, type Reading } from "./reading.ts";
import { replayChat, replayMessage, replayResponse } from "./replay-whole.ts";
import { formatEvent } from "./sse.ts";
import type { HttpHeaders, ModelRequest, ReplyOutcome, Target, UpstreamReply, Wire } from "./types.ts";

/** One request on its way to one model. `key` names that model and this conversation in `memory`. */
export type Attempt = {
  request: ModelRequest;
  target: Target;
  wire: Wire;
  memory: Memory;
  key: string;
  /** What is known of the model when the attempt begins. */
  rules: Rules;
  reading: Reading;
};

/** An event of a provider's stream: its name, its data to pass on, and that data parsed. */
export type UpstreamEvent = { name: string | undefined; data: string | JsonObject; value: JsonObject };

/** Ends an attempt with this outcome. */
export class Failure extends Error {
  readonly outcome: ReplyOutcome;
  constructor(outcome: ReplyOutcome) {
    super(outcome.kind);
    this.outcome = outcome;
  }
}

const asItIs = () => (data: JsonObject) => data;

/** What differs between the APIs that providers speak. `list` holds a whole reply's answer; `end` is a stream's last event, unless that is its finish. */
export const APIS = {
  openai: {
    protocol: "chat",
    path: "/chat/completions",
    fit: fitChat,
    mend: mendChatReply,
    read: readChatReply,
    list: "choices",
    replay: replayChat,
    end: formatEvent("[DONE]"),
  },
  anthropic: {
    protocol: "messages",
    path: "/messages",
    fit: fitMessages,
    mend: asItIs,
    read: readMessagesReply,
    list: "content",
    replay: replayMessage,
    end: formatEvent({ type: "message_stop" }, "message_stop"),
  },
  responses: {
    protocol: "responses",
    path: "/responses",
    fit: fitResponses,
    mend: mendResponsesReply,
    read: readResponsesReply,
    list: "output",
    replay: replayResponse,
    end: "",
  },
} as const;

/** Fits a body to its model and sends it. Where a rejection says what to change, it sends it again changed. */
export async function callUpstream(
  attempt: Attempt,
  body: JsonObject,
  headers: HttpHeaders,
): Promise<UpstreamReply> {
  const { request, target, wire, reading } = attempt;
  const { path, fit } = APIS[target.api];
  const fitting = new Fitting(attempt, fit, { body, headers });
  for (;;) {
    const call = { path, headers: fitting.sent.headers, body: encodeBody(fitting.sent.body, request) };
    reading.asked = true;
    const reply = await wire.send(call);
    const status = reply.statusCode;
    if (status < 300) {
      reading.sent = fitting.sent.body;
      fitting.accepted();
      return reply;
    }
    const text = await readText(reply);
    if (!fitting.correct(status, text)) {
      throw new Failure({ kind: "error", status, headers: reply.headers, body: text });
    }
  }
}

/** Reads a reply that is not streamed, and fails unless it is an answer. */
export async function readWhole(
  attempt: Attempt,
  reply: UpstreamReply,
): Promise<{ text: string; value: JsonObject }> {
  const text = await readText(reply);
  const { mend, read } = APIS[attempt.target.api];
  const given = parseWhole(attempt, reply, text);
  const value = mend()(given);
  read(value, attempt.reading);
  check(attempt, reply);
  return { text: value === given ? text : JSON.stringify(value), value };
}

/** Vendors put errors inside a 200 in envelopes of their own, so a body with no answer is judged by its words. */
function parseWhole(
  attempt: Attempt,
  { statusCode: status, headers }: UpstreamReply,
  text: string,
): JsonObject {
  const value = parseObject(text);
  if (!value) throw unreadable(attempt, `The reply is not JSON: ${text.slice(0, 200)}`);
  const { list, read } = APIS[attempt.target.api];
  if (Array.isArray(value[list])) return value;
  const { reading, request } = attempt;
  read(value, reading);
  if (reading.error) return value;
  throw new Failure({ kind: "error", status, headers, body: text, usage: billedUsage(reading, request) });
}

/** Reads a stream, a batch of events for each chunk and without its last event, and fails unless it is an answer. */
export async function* readEvents(attempt: Attempt, reply: UpstreamReply): AsyncGenerator<UpstreamEvent[]> {
  const { reading } = attempt;
  const { read, replay, end } = APIS[attempt.target.api];
  const mend = APIS[attempt.target.api].mend();
  const decoder = new TextDecoder();
  const batch: UpstreamEvent[] = [];
  let ended = false;
  /** The body up to its first event: some providers answer a stream's request with a plain error, or whole. */
  let head: string | undefined = "";
  const parser = createParser({
    onEvent({ event: name, data }) {
      head = undefined;
      const value = parseObject(data);
      if (name === "error" && !value?.error) reading.error = { error: value ?? { message: data } };
      else if (data.trim() === "[DONE]" || value?.type === "message_stop") ended = true;
      else if (value) {
        const mended = mend(value);
        read(mended, reading);
        batch.push({ name, data: mended === value ? data : mended, value: mended });
        ended ||= !end && reading.finish !== undefined;
      } else if (data.trim()) throw unreadable(attempt, `An event is not JSON: ${data.slice(0, 200)}`);
    },
  });
  try {
    for await (const chunk of reply.body) {
      const text = decoder.decode(chunk, { stream: true });
      if (head !== undefined) head += text;
      parser.feed(text);
      if (reading.error) break;
      if (batch.length > 0) yield batch.splice(0);
    }
  } catch (error) {
    // A connection that breaks after the last event has lost nothing.
    if (!ended) throw error;
  }
  if (!reading.error) parser.feed("\n\n");
  if (head?.trim().startsWith("{")) {
    const whole = parseWhole(attempt, reply, head);
    if (!reading.error) parser.feed(replay(whole));
  }
  check(attempt, reply);
  yield batch;
}

/** Writes a stream's last events. Those of a refusal are returned instead, since another model may answer. */
export async function endStream(
  { reading, wire }: { reading: Reading; wire: Pick<Wire, "write"> },
  events: string,
): Promise<string> {
  if (finishOf(reading) === "filter") return events;
  await wire.write(events);
  return "";
}

/** The failure of a reply that cannot be understood. */
export function unreadable({ reading, request }: Attempt, message: string): Failure {
  return new Failure({ kind: "broken", cause: "unreadable", message, usage: billedUsage(reading, request) });
}

function check({ reading, request }: Attempt, { headers }: UpstreamReply): void {
  const outcome = findFailure(reading, request, headers);
  if (outcome) throw new Failure(outcome);
}

async function readText(reply: UpstreamReply): Promise<string> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of reply.body) chunks.push(chunk);
  return Buffer.concat(chunks).toString();
}
