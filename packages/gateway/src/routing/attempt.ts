import {
  classifyFailure,
  type Failure,
  type FailureKind,
  splitModel,
  type ThinkingLevel,
} from "@nightloom/pool-core";
import type { Patience } from "../gateway.ts";
import { withKeyAdvice } from "../models/access.ts";
import {
  errorMessage,
  exchange,
  type Finish,
  isMalformedCall,
  type Memory,
  type ModelRequest,
  type Outcome,
  type Usage,
} from "../protocols/index.ts";
import { brokenUsage } from "./broken-usage.ts";
import type { HangUp } from "./hang-up.ts";
import { redactAnswer, redactError } from "./redact.ts";
import type { CallableSlot } from "./roster.ts";
import { type Connections, UpstreamRequest } from "./upstream.ts";

/** The far end of a request. */
export type Client = {
  /** Aborts when it hangs up. */
  signal: HangUp;
  /** Told of each slot that is tried. */
  trying?(model: string): void;
  /** Takes a stream's events as they come. Left out: they are held, and given whole as the `body`. */
  live?(events: string): void;
};

/** Why an attempt gave no answer. `malformed-call`: the model wrote a tool call that its provider could not read. */
export type Cause = FailureKind | "malformed-call";

/**
 * How one attempt ended, with no key in it. `usage` is there if it was billed.
 * `seen`: the client has had a part of the reply, so no other slot can take over.
 */
export type Attempt = { usage?: Usage | undefined } & (
  | { kind: "answered"; body: string; finish: Finish; seen: boolean }
  | { kind: "cancelled" }
  | { kind: "failed"; failure: Failure; cause: Cause; detail: string; seen: boolean }
);

type Setting = {
  connections: Connections;
  patience: Patience;
  thinking: ThinkingLevel | undefined;
  paidOutput: number | undefined;
  memory: Memory;
  warn(message: string): void;
  now(): number;
};

/** Sends a request to one slot. Never throws. */
export async function attempt(
  request: ModelRequest,
  { model, provider, address, facts }: CallableSlot,
  client: Client,
  { connections, patience, thinking, paidOutput, memory, warn, now }: Setting,
): Promise<Attempt> {
  const { api, name, baseUrl, key } = provider;
  const { maxOutput, reasoning } = facts;
  const target = {
    api,
    provider: name,
    baseUrl,
    key,
    model: splitModel(model).id,
    maxOutput,
    outputCap: paidOutput,
    reasoning,
    thinking,
  };
  const options = { connections, patience, stream: request.stream, signal: client.signal };
  let upstream: UpstreamRequest | undefined;
  let held = "";
  let seen = false;

  client.trying?.(model);
  const outcome = await exchange(
    request,
    target,
    {
      send(call) {
        upstream?.close();
        upstream = new UpstreamRequest(address, call, options);
        return upstream.reply;
      },
      write(events) {
        upstream?.contentBegan();
        seen = client.live !== undefined;
        if (client.live) client.live(redactAnswer(events, key));
        else held += events;
      },
      warn: (message) => warn(`${model}: ${redactError(message, key)}`),
    },
    memory,
  );
  upstream?.close();

  if (outcome.kind === "answered") {
    const { usage, finish } = outcome;
    return { kind: "answered", body: redactAnswer(held + outcome.body, key), usage, finish, seen };
  }
  const { failure, detail, cause = failure.kind } = explain(outcome, key, now());
  const cancelled = outcome.kind === "interrupted" && client.signal.aborted;
  const usage = upstream && brokenUsage({ outcome, failure, cancelled, upstream }, request, facts);
  if (cancelled) return { kind: "cancelled", usage };
  const said = redactError(detail, key);
  const advised = failure.kind === "auth" ? withKeyAdvice(said, provider) : said;
  return { kind: "failed", failure, cause, detail: advised, seen, usage };
}

function explain(
  outcome: Exclude<Outcome, { kind: "answered" }>,
  key: string | undefined,
  now: number,
): { failure: Failure; detail: string; cause?: Cause } {
  switch (outcome.kind) {
    case "error": {
      const { status, body } = outcome;
      const detail = `${status} ${errorMessage(redactError(body, key))}`.trim();
      // One bad draw says nothing of the slot, so it is a failure of the kind that cools none.
      if (isMalformedCall(body)) {
        return { failure: { kind: "bad-request", retryAfterMs: null }, detail, cause: "malformed-call" };
      }
      return { failure: classifyFailure(outcome, new Date(now)), detail };
    }
    case "untranslatable":
      return { failure: { kind: "bad-request", retryAfterMs: null }, detail: outcome.message };
    case "broken":
      return { failure: { kind: "server", retryAfterMs: null }, detail: outcome.message };
    case "interrupted": {
      // A host with several addresses fails with an error that has only a code.
      const { message, code } = outcome.error as NodeJS.ErrnoException;
      return { failure: { kind: "server", retryAfterMs: null }, detail: message || String(code) };
    }
  }
}
