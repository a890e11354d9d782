import type { Json, ModelCall, TraceRecord } from "../records.ts";
import { sha256 } from "../sha256.ts";

const MAX_EVENTS = 128;
/** Where the conventions have another name for a provider than its slots do. */
const PROVIDER_NAMES = new Map([
  ["google", "gcp.gemini"],
  ["mistral", "mistral_ai"],
  ["xai", "x_ai"],
]);

/** The namespaces of OpenTelemetry's semantic conventions, whose attributes keep their names. */
const STANDARD = new Set(
  `app artifact aws azure browser cicd client cloud cloudevents code container db deployment destination device
  dns enduser error exception faas feature_flag file gcp gen_ai graphql host http jsonrpc k8s log mcp messaging
  network openai os otel peer process rpc server service session source system telemetry test thread tls url user
  user_agent vcs`.split(/\s+/),
);

type FlatValue = string | number | boolean | string[];
type FlatAttributes = Record<string, FlatValue | undefined>;

/** A finished span in OpenTelemetry's terms, as plain data. */
export type OtlpSpan = {
  traceId: string;
  spanId: string;
  parentId: string | null;
  name: string;
  isClient: boolean;
  startedAt: number;
  endedAt: number;
  failed: boolean;
  attributes: FlatAttributes;
  events: { name: string; at: number; attributes: FlatAttributes }[];
};

/** Returns a function that takes records in order, and gives a span whenever one is complete. */
export function spanAssembler(): (record: TraceRecord) => OtlpSpan | undefined {
  const open = new Map<string | null, OtlpSpan>();

  return (record) => {
    const { type, id, spanId, name, at, status, attributes } = record;
    const owner = open.get(spanId);
    switch (type) {
      case "run-start":
      case "span-start":
        open.set(id, spanOf(record));
        return undefined;
      case "run-end":
      case "span-end":
        open.delete(spanId);
        return (
          owner && {
            ...owner,
            endedAt: Math.max(at, owner.startedAt),
            failed: status === "failed",
            attributes: { ...owner.attributes, ...flatten({ ...attributes, status }) },
          }
        );
      case "event":
        if (name === "model.call") return modelCallSpan(record);
        // An event that no open span can carry travels as a span of no length.
        if (!owner || owner.events.length >= MAX_EVENTS) return spanOf(record);
        owner.events.push({ name, at, attributes: flatten(attributes) });
        return undefined;
      case "log":
        return undefined;
    }
  };
}

function spanOf({ id, runId, spanId, name, at, attributes }: TraceRecord): OtlpSpan {
  return {
    // From the run's id, so that a resumed run goes on in the same trace.
    traceId: sha256(runId ?? id).slice(0, 32),
    spanId: id,
    parentId: spanId,
    name,
    isClient: false,
    startedAt: at,
    endedAt: at,
    failed: false,
    attributes: flatten({ ...attributes, "run.id": runId }),
    events: [],
  };
}

// Named as in OpenTelemetry's semantic conventions for generative AI client spans.
function modelCallSpan(record: TraceRecord): OtlpSpan {
  const call = record.attributes as Partial<ModelCall>;
  const slot = String(call.slot ?? "");
  const slash = slot.indexOf("/");
  const [provider, model] = [slot.slice(0, Math.max(0, slash)), slot.slice(slash + 1)];
  const messages = (role: string, content?: string, more = {}) =>
    content && JSON.stringify([{ role, parts: [{ type: "text", content }], ...more }]);
  return {
    ...spanOf({ ...record, attributes: {} }),
    name: `chat ${model}`.trim(),
    isClient: true,
    startedAt: record.at - (Number(call.durationMs) || 0),
    failed: call.error !== undefined,
    attributes: {
      "gen_ai.operation.name": "chat",
      "gen_ai.provider.name": PROVIDER_NAMES.get(provider) ?? (provider || undefined),
      "gen_ai.request.model": model || undefined,
      "gen_ai.conversation.id": record.runId ?? undefined,
      "gen_ai.usage.input_tokens": call.inputTokens,
      "gen_ai.usage.output_tokens": call.outputTokens,
      "gen_ai.usage.cache_read.input_tokens": call.cachedTokens,
      "gen_ai.input.messages": messages("user", call.prompt),
      "gen_ai.output.messages": messages("assistant", call.reply, {
        finish_reason: call.error ? "error" : "stop",
      }),
      // Receivers group by this, so it must not be the message.
      "error.type": call.error === undefined ? undefined : "_OTHER",
      ...flatten({
        slot: call.slot,
        selector: call.selector,
        cost_usd: call.cost,
        wait_ms: call.waitMs,
        failovers: call.failovers,
        error: call.error,
        ...Object.fromEntries(Object.entries(record.attributes).filter(([key]) => isStandard(key))),
      }),
    },
  };
}

function isStandard(key: string): boolean {
  return key.includes(".") && STANDARD.has(key.slice(0, key.indexOf(".")));
}

function flatten(attributes: Record<string, Json | undefined>): FlatAttributes {
  const flat: FlatAttributes = {};
  for (const [key, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    const plain = typeof value === "object" ? JSON.stringify(value) : value;
    if (!isStandard(key)) flat[`nightloom.${key}`] = plain;
    else flat[key] = Array.isArray(value) && value.every((item) => typeof item === "string") ? value : plain;
  }
  return flat;
}
