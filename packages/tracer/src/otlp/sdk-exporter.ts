// The only file that imports OpenTelemetry. It is loaded when export is on, and not before.
import { ROOT_CONTEXT, SpanKind, SpanStatusCode, TraceFlags, trace } from "@opentelemetry/api";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { defaultResource, resourceFromAttributes } from "@opentelemetry/resources";
import { type ReadableSpan, TraceIdRatioBasedSampler, TracerProvider } from "@opentelemetry/sdk-trace";
import type { Delivery } from "../delivery-queue.ts";
import { messageOf } from "../problems.ts";
import type { OtlpSpan } from "./assemble-spans.ts";
import { globalAgentFor } from "./global-agent.ts";
import type { OtlpSettings } from "./read-otlp-settings.ts";

type ExporterOptions = NonNullable<ConstructorParameters<typeof ProtobufExporter>[0]>;

/** Returns a function that sends spans through the OpenTelemetry SDK. Nothing global is registered. */
export function sdkExporter(settings: OtlpSettings): (spans: OtlpSpan[]) => Promise<Delivery> {
  const exporter = new (settings.protocol === "http/json" ? JsonExporter : ProtobufExporter)({
    url: settings.url,
    headers: settings.headers,
    httpAgentOptions: (protocol) => globalAgentFor(protocol, settings.tlsFiles),
    timeoutMillis: settings.timeoutMs,
    compression: (settings.gzip ? "gzip" : "none") as ExporterOptions["compression"],
  });

  let ids = { traceId: "", spanId: "" };
  const sampled: ReadableSpan[] = [];
  const tracer = new TracerProvider({
    resource: defaultResource().merge(resourceFromAttributes(settings.resource)),
    sampler: new TraceIdRatioBasedSampler(settings.ratio),
    idGenerator: { generateTraceId: () => ids.traceId, generateSpanId: () => ids.spanId },
    spanProcessors: [
      { onStart() {}, onEnd: (span) => sampled.push(span), async forceFlush() {}, async shutdown() {} },
    ],
  }).getTracer("@nightloom/tracer");

  function replay({ traceId, spanId, parentId, ...span }: OtlpSpan): void {
    ids = { traceId, spanId };
    const parent = parentId
      ? trace.setSpanContext(ROOT_CONTEXT, { traceId, spanId: parentId, traceFlags: TraceFlags.SAMPLED })
      : ROOT_CONTEXT;
    const kind = span.isClient ? SpanKind.CLIENT : SpanKind.INTERNAL;
    const { name, attributes, startedAt, endedAt } = span;
    const started = tracer.startSpan(name, { kind, attributes, startTime: new Date(startedAt) }, parent);
    for (const event of span.events) started.addEvent(event.name, event.attributes, new Date(event.at));
    if (span.failed) started.setStatus({ code: SpanStatusCode.ERROR });
    started.end(new Date(endedAt));
  }

  return async (spans) => {
    spans.forEach(replay);
    if (sampled.length === 0) return { kind: "delivered" };
    const { error } = await new Promise<{ error?: Error }>((resolve) =>
      exporter.export(sampled.splice(0), resolve),
    );
    if (!error) return { kind: "delivered" };
    // The SDK gives a numeric code only for an HTTP status that OTLP says must not be tried again.
    const { code } = error as { code?: unknown };
    return typeof code === "number"
      ? { kind: "refused", cause: `HTTP ${code}; check the endpoint and OTEL_EXPORTER_OTLP_HEADERS` }
      : { kind: "retry", cause: messageOf(error) };
  };
}
