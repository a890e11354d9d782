import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { checkNotification, checkOptions, checkText } from "./check-input.ts";
import { type Drainable, deliveryQueue } from "./delivery-queue.ts";
import { openForWriting } from "./file/open-trace-file.ts";
import type { Retention } from "./file/prune.ts";
import { jsonlWriter } from "./file/write-jsonl.ts";
import { traceFileWriter } from "./file/write-trace-file.ts";
import type { Notification, NotifyTarget } from "./notify/notification.ts";
import { createNotifier } from "./notify/notifier.ts";
import type { SharedNotices } from "./notify/shared-notices.ts";
import { openTracers } from "./open-tracers.ts";
import { otlpOutlet } from "./otlp/otlp-outlet.ts";
import { type Environment, readOtlpSettings } from "./otlp/read-otlp-settings.ts";
import { type Report, reportOnce } from "./problems.ts";
import type { Attributes, TraceRecord, TraceSink } from "./records.ts";
import { createRedactor } from "./redact.ts";
import { recordSealer } from "./seal-record.ts";
import { type Emit, type Recorder, recorder, type Span, startSpan } from "./spans.ts";

/** Where records go, and what is kept. */
export type TracerOptions = {
  /** The SQLite file, which is the record. ":memory:" keeps none, for when only the other sinks matter. */
  file: string;
  /** A file that gets each record as a line of JSON. */
  jsonl?: string | undefined;
  /** Values that must reach no sink. Common shapes of key are redacted anyway. */
  secrets?: readonly (string | undefined)[];
  /** Keeps the prompts and replies of model calls. */
  bodies?: boolean;
  /** Default: 30 days and 512 megabytes. */
  retention?: Partial<Retention>;
  /** The environment. Its `OTEL_*` variables turn on OTLP export when they name an endpoint. */
  otlp?: Environment;
  notify?: readonly NotifyTarget[];
  /** Given to several tracers, it has them send each notification once between them. */
  sharedNotices?: SharedNotices | undefined;
  sinks?: TraceSink[];
  /** Hears once of each failure of a sink. It is also recorded, as a "degraded" event. */
  onProblem?(message: string): void;
  clock?(): number;
};

/** The outermost span. */
export type Run = Span & {
  id: string;
  /** Redacts a value, such as the run's token, for as long as the run lasts. */
  addSecret(secret: string): void;
};

/** Its own Recorder methods are for what belongs to no run. */
export type Tracer = Recorder & {
  /** Starts a run. An id that was used before, in any process, continues that run. */
  startRun(run: { id?: string; name: string; attributes?: Attributes }): Run;
  /** Queues a message for every target that wants its kind, unless it is a repeat. */
  notify(notification: Notification): void;
  /** Redacts a value from now on. */
  addSecret(secret: string): void;
  /**
   * Ends the active runs as interrupted, in SQLite, before it returns. Then the other sinks get
   * `drainMs` (default: 5 seconds) to finish. Later records and notifications are ignored.
   */
  close(options?: { drainMs?: number }): Promise<void>;
};

type Outlet = Drainable & { push(record: TraceRecord): void };

/** Opens a tracer. It throws for a wrong option, and for a file that is damaged or from a newer version. */
export function createTracer(options: TracerOptions): Tracer {
  checkOptions(options);
  const { clock = Date.now, bodies = false, notify: targets = [], sinks = [] } = options;
  const retention = { days: options.retention?.days ?? 30, megabytes: options.retention?.megabytes ?? 512 };
  const otlp = readOtlpSettings(options.otlp ?? {});
  const { redact, add: addSecrets } = createRedactor();
  const secrets = [
    ...(options.secrets ?? []),
    ...targets.flatMap(({ url, secret }) => [url, secret]),
    ...(otlp.kind === "on" ? otlp.secrets : []),
  ];
  addSecrets(secrets.filter((secret) => secret !== undefined));
  const seal = recordSealer({ redact, clock, bodies });

  const db = openForWriting(options.file);
  const reporter = (what: string): Report =>
    reportOnce((cause) => {
      const degraded = { runId: null, spanId: null, name: "degraded", attributes: { what, cause } };
      if (db.isOpen && what !== options.file) file.write(seal({ type: "event", ...degraded }));
      options.onProblem?.(redact(`${what}: ${cause}`));
    });
  const file = traceFileWriter(db, { retention, clock, report: reporter(options.file) });
  const jsonl = options.jsonl ? jsonlWriter(options.jsonl, retention, reporter(options.jsonl)) : undefined;
  const notifier = createNotifier(db, { targets, shared: options.sharedNotices, redact, clock, reporter });
  const outlets = sinks.map((sink) => sinkOutlet(sink, reporter(sink.name)));
  if (otlp.kind === "on") outlets.push(otlpOutlet(otlp, reporter("OTLP export")));
  if (otlp.kind === "invalid") reporter("OTLP export")(otlp.problem);

  const active = new Map<string, Run>();
  let closing: Promise<void> | undefined;

  const emit: Emit = (draft) => {
    const record = seal(draft);
    if (closing) return record.id;
    file.write(record);
    jsonl?.write(record);
    for (const outlet of outlets) outlet.push(record);
    return record.id;
  };

  function startRun(id: string, name: string, given?: Attributes): Run {
    checkText("The run's id", id);
    const forgetters: (() => void)[] = [];
    const attributes = { host: hostname(), pid: process.pid, ...given };
    const span = startSpan(emit, { runId: id, spanId: null, name, attributes }, () => {
      active.delete(id);
      for (const forget of forgetters) forget();
    });
    const run: Run = {
      ...span,
      id,
      addSecret(secret) {
        if (active.get(id) === run) forgetters.push(addSecrets([secret]));
      },
    };
    active.set(id, run);
    return run;
  }

  async function close(drainMs: number): Promise<void> {
    for (const run of active.values()) run.end("interrupted");
    file.finish();
    jsonl?.close();
    await drainTogether([notifier, ...outlets], drainMs);
    file.finish();
    db.close();
    openTracers.delete(tracer);
  }

  const tracer: Tracer = {
    ...recorder(emit, null, null),
    startRun: ({ id = randomUUID(), name, attributes }) => active.get(id) ?? startRun(id, name, attributes),
    notify(notification) {
      checkNotification(notification);
      if (!closing) notifier.notify(notification);
    },
    addSecret: (secret) => void addSecrets([secret]),
    close({ drainMs = 5_000 } = {}) {
      closing ??= close(drainMs);
      return closing;
    },
  };
  openTracers.add(tracer);
  return tracer;
}

function sinkOutlet(sink: TraceSink, report: Report): Outlet {
  return deliveryQueue<TraceRecord>({
    capacity: 10_000,
    batchSize: 500,
    lingerMs: 250,
    report,
    async deliver(records) {
      await sink.write(records);
      return { kind: "delivered" };
    },
  });
}

async function drainTogether(queues: Drainable[], ms: number): Promise<void> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), ms);
  await Promise.all(queues.map((queue) => queue.drain(deadline.signal)));
  clearTimeout(timer);
}
