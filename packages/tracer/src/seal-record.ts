import { randomBytes } from "node:crypto";
import { cleanAttributes, shorten } from "./clean-attributes.ts";
import type { TraceRecord } from "./records.ts";
import type { Draft } from "./spans.ts";

const MAX_NAME = 200;
const MAX_LOG_ENTRY = 4_000;
const MAX_TEXT = 16_000;
const MAX_BODY = 256_000;

type SealOptions = { redact(text: string): string; clock(): number; bodies: boolean };

/** The one way from a draft to a record, so that no sink sees a secret or an unwanted prompt. */
export function recordSealer({ redact, clock, bodies }: SealOptions): (draft: Draft) => TraceRecord {
  // Counting up from a random start gives 64-bit ids, the size that OpenTelemetry wants, at no cost.
  let counter = randomBytes(8).readBigUInt64BE() >> 1n;

  return ({ type, runId, spanId, name, status, attributes = {} }) => {
    const isCall = type === "event" && name === "model.call";
    const kept = isCall && !bodies ? { ...attributes, prompt: undefined, reply: undefined } : attributes;
    const textLimit = type === "log" ? MAX_LOG_ENTRY : MAX_TEXT;
    return {
      at: Math.floor(clock()),
      id: (++counter).toString(16).padStart(16, "0"),
      type,
      runId,
      spanId,
      name: shorten(redact(name), MAX_NAME),
      status: status ?? null,
      attributes: cleanAttributes(kept, redact, isCall ? MAX_BODY : textLimit),
    };
  };
}
