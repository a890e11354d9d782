import {
  classifyFailure,
  type Failure,
  type FailureKind,
  splitModel,
  type ThinkingLevel,
} from "@nightloom/pool-core";
import type { Patience } from "../gateway.ts";
import { connectionProblem, withKeyAdvice } from "../models/access.ts";
import { keyOf } from "../models/key-command.ts";
import type { Provider } from "../models/providers.ts";
import {
  errorMessage,
  exchange,
  type Finish,
  isMalformedCall,
  type Memory,
  type ModelRequest,
  type ReplyOutcome,
  type Usage,
} from "../protocols/index.ts";
import { brokenUsage } from "./broken-usage.ts";
import type { HangUp } from "./hang-up.ts";
import { redactAnswer, redactError } from "./redact.ts";
import type { CallableSlot } from "./roster.ts";
import { UpstreamRequest } from "./upstream.ts";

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
  patience: Patience;
  thinking: ThinkingLevel | undefined;
  paidOutput: number | undefined;
  memory: Memory;
  warn(message: string): void;
  now(): number;
};

/** How long a provider is left alone that has refused a new key. Logging in again changes no setting. */
const AFTER_NEW_KEY = 5 * 60_000;

/** Sends a request to one slot, and once more if a key that has expired can be replaced. Never throws. */
export async function attempt(
  request: ModelRequest,
  slot: CallableSlot,
  client: Client,
  setting: Setting,
): Promise<Attempt> {
  const { provider } = slot;
  if (!provider.apiKeyCommand) return attemptAs(provider, request, slot, client, setting);
  const withKey = (key: string | undefined) =>
    attemptAs({ ...provider, key }, request, slot, client, setting);
  try {
    const key = await keyOf(provider);
    let result = await withKey(key);
    if (isKeyRefused(result)) result = await withKey(await keyOf(provider, key));
    return isKeyRefused(result)
      ? { ...result, failure: { kind: "auth", retryAfterMs: AFTER_NEW_KEY } }
      : result;
  } catch (error) {
    const failure = { kind: "server", retryAfterMs: null } as const;
    return { kind: "failed", failure, cause: failure.kind, detail: (error as Error).message, seen: false };
  }
}

function isKeyRefused(result: Attempt): result is Attempt & { kind: "failed"; cause: "auth" } {
  return result.kind === "failed" && result.cause === "auth" && !result.seen;
}

async function attemptAs(
  provider: Provider,
  request: ModelRequest,
  { model, endpoint: { api, baseUrl, address }, facts }: CallableSlot,
  client: Client,
  { patience, thinking, paidOutput, memory, warn, now }: Setting,
): Promise<Attempt> {
  const { name, key, headers } = provider;
  const { maxOutput, reasoning, levels } = facts;
  const target = {
    api,
    provider: name,
    baseUrl,
    key,
    headers,
    model: splitModel(model).id,
    maxOutput,
    outputCap: paidOutput ?? request.maxOutput,
    reasoning,
    levels,
    thinking,
  };
  const options = { patience, stream: request.stream, signal: client.signal };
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
        if (client.live) client.live(redactAnswer(events, provider));
        else held += events;
      },
      warn: (message) => warn(`${model}: ${redactError(message, provider)}`),
    },
    memory,
  );
  upstream?.close();

  if (outcome.kind === "answered") {
    const { usage, finish } = outcome;
    return { kind: "answered", body: redactAnswer(held + outcome.body, provider), usage, finish, seen };
  }
  const { failure, detail, cause = failure.kind } = explain(outcome, provider, now());
  const cancelled = outcome.kind === "interrupted" && client.signal.aborted;
  const usage = upstream && brokenUsage({ outcome, failure, cancelled, upstream }, request, facts);
  if (cancelled) return { kind: "cancelled", usage };
  const said = redactError(detail, provider);
  const advised = failure.kind === "auth" ? withKeyAdvice(said, provider) : said;
  return { kind: "failed", failure, cause, detail: advised, seen, usage };
}

function explain(
  outcome: Exclude<ReplyOutcome, { kind: "answered" }>,
  provider: Provider,
  now: number,
): { failure: Failure; detail: string; cause?: Cause } {
  switch (outcome.kind) {
    case "error": {
      const { status, body } = outcome;
      const detail = `${status} ${errorMessage(redactError(body, provider))}`.trim();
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
      const detail = connectionProblem(outcome.error as Error);
      return { failure: { kind: "server", retryAfterMs: null }, detail };
    }
  }
}
