import { type Delivery, type Drainable, deliveryQueue } from "../delivery-queue.ts";
import { messageOf, type Report } from "../problems.ts";
import type { TraceRecord } from "../records.ts";
import { type OtlpSpan, spanAssembler } from "./assemble-spans.ts";
import type { OtlpSettings } from "./read-otlp-settings.ts";

/** Exports each span once it has ended. */
export function otlpOutlet(
  settings: OtlpSettings,
  report: Report,
): Drainable & { push(record: TraceRecord): void } {
  // Loading starts now, because a shutdown has no time for it.
  const loading = import("./sdk-exporter.ts")
    .then(({ sdkExporter }) => sdkExporter(settings))
    .catch(
      (error) => async (): Promise<Delivery> => ({
        kind: "refused",
        cause: `${messageOf(error)}; install the optional peer dependencies of @nightloom/tracer`,
      }),
    );
  const assemble = spanAssembler();
  const queue = deliveryQueue<OtlpSpan>({
    capacity: 2_048,
    batchSize: 256,
    lingerMs: 1_000,
    report,
    deliver: async (spans) => (await loading)(spans),
  });

  return {
    drain: queue.drain,
    push(record) {
      const span = assemble(record);
      if (span) queue.push(span);
    },
  };
}
