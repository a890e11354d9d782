import type { Message, Tokens } from "./script.ts";

/** A piece of a prompt, in the order in which a cache reads it. */
export type Block = { text: string; marked: boolean };

/** An answer with all that a script may leave out filled in. */
export type Completion = {
  id: string;
  model: string;
  text: string;
  thinking: string;
  /** These prove to this provider, and to no other, that it wrote the thinking and the first tool call. */
  signature: string;
  callSignature: string | undefined;
  toolCalls: { id: string; name: string; json: string }[];
  finish: "stop" | "tools" | "length" | "filter" | undefined;
  tokens: Tokens | undefined;
};

/** A streamed reply. A fault can come between `content` and `closing`. */
export type Events = { opening: string[]; content: string[]; closing: string[] };

/** One protocol's wire format, for requests of type `Body`. */
export type Dialect<Body> = {
  read(body: Body): { system: string; messages: Message[]; tools: string[] };
  blocks(body: Body): Block[];
  callId(serial: string): string;
  whole(completion: Completion): object;
  events(completion: Completion, body: Body): Events;
  error(status: number, message: string): object;
  errorEvent(message: string): string;
  overflow(tokens: number, context: number): object;
};

/** Splits a text as a stream would, into a few pieces. */
export function pieces(text: string): string[] {
  const size = Math.max(8, Math.ceil(text.length / 8));
  return text.match(new RegExp(`.{1,${size}}`, "gsu")) ?? [];
}

/** A model's arguments may be broken JSON, which a client then sends back. */
export function parseInput(json: string): Record<string, unknown> {
  try {
    return JSON.parse(json);
  } catch {
    return { unparsed: json };
  }
}
