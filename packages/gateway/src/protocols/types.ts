import type { JsonObject } from "./json.ts";
import type { Tokens } from "./token-counts.ts";

/** Why a reply ended. `filter`: the model or its provider declined to answer. */
export type Finish = "done" | "length" | "filter" | "stop-sequence";

/** What a client speaks: chat completions, Anthropic messages or OpenAI responses. */
export type Protocol = "chat" | "messages" | "responses";

/** What a provider speaks: chat completions, Anthropic messages or OpenAI responses. */
export type Api = "openai" | "anthropic" | "responses";

/** HTTP headers as Node gives them, with lower-case names. */
export type HttpHeaders = Record<string, string | string[] | undefined>;

/** How hard a model is asked to think. */
export type ThinkingLevel = "off" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";

/** A client's request, parsed once and then shared, unchanged, by all of its attempts. */
export type ModelRequest = {
  protocol: Protocol;
  /** The `model` field as the client wrote it. */
  selector: string;
  stream: boolean;
  /** An estimate. */
  promptTokens: number;
  /** The client's own limit on the reply. */
  maxOutput: number | undefined;
  /** How many replies it asks for at once; each may reach `maxOutput`. */
  choices: number;
  /** The same for every turn of one conversation. */
  conversation: string;
  /** How many characters at the start of a lone question a later one will repeat. */
  cachedPrefix?: number | undefined;
  body: JsonObject;
  /** `body.messages` as it came over HTTP, for a large request. */
  messageBytes: Uint8Array | undefined;
  headers: HttpHeaders;
};

/** The model that one attempt goes to. */
export type Target = {
  api: Api;
  /** The provider's name and address only tell which vendor's rules apply. */
  provider: string;
  baseUrl: string;
  key?: string | undefined;
  /** The provider's own headers, by lower-case name. */
  headers?: Readonly<Record<string, string>> | undefined;
  /** The provider's own name for the model. */
  model: string;
  /** The reply is limited to this, also where the client asks for more. */
  maxOutput?: number | undefined;
  /** A limit that is sent also where the client named none. */
  outputCap?: number | undefined;
  /** False where the model is known not to reason. */
  reasoning?: boolean | undefined;
  /** The levels of thinking that the model is known to accept. */
  levels?: readonly ThinkingLevel[] | undefined;
  /** The selector's level, which wins over the client's. */
  thinking?: ThinkingLevel | undefined;
};

/** Tokens of one attempt. `charged`: what the provider says that they cost, in its own currency. */
export type Usage = Tokens & {
  estimated: boolean;
  charged?: number | undefined;
  /** What other models used for this reply, such as one that the provider consulted. */
  others?: { model: string; tokens: Tokens }[] | undefined;
};

/** A POST to a provider. `path` follows its base URL; `headers` hold its key. */
export type UpstreamCall = { path: string; headers: Record<string, string>; body: string | Uint8Array[] };

/** A provider's reply, in the shape that undici gives. */
export type UpstreamReply = { statusCode: number; headers: HttpHeaders; body: AsyncIterable<Uint8Array> };

/** The two ends of an attempt. Timeouts and cancelling are the caller's: `send` or the body then throws. */
export type Wire = {
  /** Called again only when the provider names a parameter that it rejects. */
  send(call: UpstreamCall): Promise<UpstreamReply>;
  /** Takes whole events of a streamed reply. First called at the first content; never given an error. */
  write(events: string): void | Promise<void>;
  /** Told of anything that the client asked for and that had to be left out or changed. */
  warn?(message: string): void;
};

/** How an attempt ended. Text from the provider is as it came, so it may hold the key. */
export type ReplyOutcome =
  /** `body` is the client's JSON reply, or the events of a stream that were not given to `write`. */
  | { kind: "answered"; body: string; usage: Usage; finish: Finish }
  /** An HTTP error, or an error inside a 200 with the status that it stands for. `usage`: if billed. */
  | { kind: "error"; status: number; headers: HttpHeaders; body: string; usage?: Usage | undefined }
  /** A 200 that is no answer. */
  | {
      kind: "broken";
      cause: "empty" | "unfinished" | "unreadable";
      message: string;
      usage?: Usage | undefined;
    }
  /** `send`, `write` or the body threw. */
  | { kind: "interrupted"; error: unknown; usage?: Usage | undefined }
  /** The request cannot be put in this provider's protocol. Nothing was sent; the slot is not at fault. */
  | { kind: "untranslatable"; message: string };
