import { checkText } from "./check-input.ts";
import type { Json, Status, StoredRecord, TraceReader } from "./records.ts";

/** A run, or a span in it, with what its start and its end recorded. */
export type TimelineSpan = {
  id: string;
  /** Null for the run itself, which appears once for each time that it was started. */
  parentId: string | null;
  name: string;
  /** "running" means that no end was recorded; the process may have died since. */
  status: Status | "running";
  startedAt: number;
  endedAt: number | null;
  attributes: Record<string, Json>;
};

/** What a run did, in order. */
export type Timeline = { spans: TimelineSpan[]; events: StoredRecord[]; log: StoredRecord[] };

const PAGE = 5_000;

/** Reads all of a run. An unknown run has an empty timeline. */
export async function readTimeline(reader: TraceReader, runId: string): Promise<Timeline> {
  checkText("runId", runId);
  const records: StoredRecord[] = [];
  for (;;) {
    const page = await reader.records({ runId, after: records.at(-1)?.seq ?? 0, limit: PAGE });
    records.push(...page);
    if (page.length < PAGE) break;
  }
  return {
    spans: foldSpans(records),
    events: records.filter(({ type }) => type === "event"),
    log: records.filter(({ type }) => type === "log"),
  };
}

function foldSpans(records: StoredRecord[]): TimelineSpan[] {
  const spans: TimelineSpan[] = [];
  const open = new Map<string | null, TimelineSpan>();
  const end = (span: TimelineSpan, status: Status, at: number) => {
    // A clock that was set back must not give a span a negative length.
    Object.assign(span, { status, endedAt: Math.max(at, span.startedAt) });
    open.delete(span.id);
  };

  let lastSeenAt = 0;
  for (const { type, id, spanId, name, status, at, attributes } of records) {
    // What is still open when the run starts again was cut off by a crash.
    if (type === "run-start") for (const span of open.values()) end(span, "interrupted", lastSeenAt);
    if (type === "run-start" || type === "span-start") {
      const span: TimelineSpan = {
        id,
        parentId: spanId,
        name,
        status: "running",
        startedAt: at,
        endedAt: null,
        attributes,
      };
      spans.push(span);
      open.set(id, span);
    }
    const ended = open.get(spanId);
    if (status && ended) {
      ended.attributes = { ...ended.attributes, ...attributes };
      end(ended, status, at);
    }
    lastSeenAt = at;
  }
  return spans;
}
