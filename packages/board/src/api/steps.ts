import type { ModelCall, StoredRecord, Timeline, TimelineSpan } from "@nightloom/tracer";
import type { Entry, StepView } from "../answers.ts";

function entryOf({ name, at, attributes }: StoredRecord): Entry | [] {
  switch (name) {
    case "model.call": {
      // Prompts and replies are large, and stay in the trace.
      const { prompt: _, reply: __, ...call } = attributes as ModelCall;
      return { kind: "call", at, ...call };
    }
    case "tiering":
      return { kind: "tiering", at, text: `${attributes.role} on ${attributes.tier}: ${attributes.reason}` };
    case "degraded":
      return { kind: "warning", at, text: String(attributes.cause) };
    default:
      return typeof attributes.text === "string" ? { kind: "note", at, text: attributes.text } : [];
  }
}

function statusOf({ name, status, attributes }: TimelineSpan, isWorking: boolean): StepView["status"] {
  if (status === "running" && !isWorking) return "interrupted";
  // A review that finds a fault has not failed.
  return name === "review" && attributes.outcome === "rejected" ? "sent-back" : status;
}

/**
 * A run's steps, each with what happened in it. `workingAt` is the time now if a live process has the run.
 * Without it, a step that recorded no end was cut off at its last sign of life.
 */
export function stepsOf({ spans, events, log }: Timeline, workingAt: number | undefined): StepView[] {
  const eventsIn = Map.groupBy(events, ({ spanId }) => spanId);
  const lastLineIn = new Map(log.map(({ spanId, at }) => [spanId, at]));
  const machines = new Map(spans.map(({ id, attributes }) => [id, attributes.machine?.toString()]));

  return spans.flatMap((span) => {
    const { id, parentId, name, startedAt, endedAt, attributes } = span;
    if (parentId === null) return [];
    const own = eventsIn.get(id) ?? [];
    const lastSign = Math.max(own.at(-1)?.at ?? 0, lastLineIn.get(id) ?? 0);
    return {
      id,
      name,
      status: statusOf(span, workingAt !== undefined),
      attempt: Number(attributes.attempt ?? 1),
      machine: machines.get(parentId),
      startedAt,
      endedAt: Math.max(startedAt, endedAt ?? workingAt ?? lastSign),
      entries: own.flatMap(entryOf),
    };
  });
}
