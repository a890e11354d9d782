/** A value that JSON can hold. */
export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Attributes as they are given. They are stored as JSON: redacted, and cut to a size. */
export type Attributes = Record<string, unknown>;

/** How a run or a span ended. A paused or interrupted run may be started again. */
export type Status = "ok" | "failed" | "cancelled" | "paused" | "interrupted";

/** One line of a trace. Records are only ever added; `readTimeline` folds them into spans. */
export type TraceRecord = {
  /** Epoch milliseconds. */
  at: number;
  /** Unique across processes. A span has the id of the record that starts it. */
  id: string;
  type: "run-start" | "run-end" | "span-start" | "span-end" | "event" | "log";
  /** Null for an event that belongs to no run. */
  runId: string | null;
  /** The span that this happened in: the parent of a start, the subject of an end. */
  spanId: string | null;
  name: string;
  /** Only an end has one. */
  status: Status | null;
  attributes: Record<string, Json>;
};

/** A record with its place in the order of writing. */
export type StoredRecord = TraceRecord & { seq: number };

/** Which records to read. */
export type RecordQuery = {
  runId?: string;
  types?: TraceRecord["type"][];
  /** Only records past this `seq`. Pass the last one seen to follow a trace. */
  after?: number;
  /** Default: 1,000. */
  limit?: number;
  /** Takes the last `limit` records in place of the first. */
  newest?: boolean;
};

/** Reads records, oldest first, also while they are being written. */
export type TraceReader = { records(query?: RecordQuery): Promise<StoredRecord[]> };

/** A further home for records. The tracer queues them, and offers a batch again when `write` fails. */
export type TraceSink = { name: string; write(records: TraceRecord[]): Promise<void> };

/** The attributes of a "model.call" event, which is recorded when the call is over. */
export type ModelCall = {
  /** `provider/model`: the slot that answered, or else the last one tried, if any was. */
  slot?: string;
  /** What the caller asked for, such as a tier. */
  selector?: string;
  /** All input tokens, cached ones included. */
  inputTokens: number;
  outputTokens: number;
  cachedTokens?: number;
  /** US dollars. */
  cost: number;
  /** The part of `durationMs` that went on waiting for a slot. */
  waitMs: number;
  durationMs: number;
  /** The slots that were tried first, and why each was left. */
  failovers: { slot: string; cause: string }[];
  /** Why there was no answer. */
  error?: string;
  /** Dropped unless the tracer has `bodies` on. */
  prompt?: string;
  reply?: string;
};

/** A model call as it is recorded. Give what you know. */
export type ModelCallInput = Partial<ModelCall> &
  Pick<ModelCall, "inputTokens" | "outputTokens" | "durationMs">;

/** The attributes of a "tiering" event. */
export type TieringDecision = {
  role: string;
  tier: string;
  reason: string;
  risk?: string;
  signals?: unknown;
};
