export { createTracer, type Run, type Tracer, type TracerOptions } from "./create-tracer.ts";
export { diagnoseTracer, type TracerCheck } from "./diagnose-tracer.ts";
export type { Retention } from "./file/prune.ts";
export { readTraceFile } from "./file/read-trace-file.ts";
export { handleSignals, type SignalOptions } from "./handle-signals.ts";
export type { LastSent, Notification, NotificationKind, NotifyTarget } from "./notify/notification.ts";
export { type NotifySetting, readNotifyTargets } from "./notify/read-notify-targets.ts";
export type { SharedNotices } from "./notify/shared-notices.ts";
export type { Environment } from "./otlp/read-otlp-settings.ts";
export { readTimeline, type Timeline, type TimelineSpan } from "./read-timeline.ts";
export type {
  Attributes,
  Json,
  ModelCall,
  ModelCallInput,
  RecordQuery,
  Status,
  StoredRecord,
  TieringDecision,
  TraceReader,
  TraceRecord,
  TraceSink,
} from "./records.ts";
export type { Recorder, Span } from "./spans.ts";
