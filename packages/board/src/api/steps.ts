import { stepStatus } from "@nightloom/runs";
import type { ModelCall, StoredRecord, Timeline } from "@nightloom/tracer";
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

/**
 * A run's steps, each with what happened in it. `workingAt` is the time now if a live process has the run.
 * Without it, a step that recorded no end was cut off at its last sign of life.
 */
export function stepViews({ spans, events, log }: Timeline, workingAt: number | undefined): StepView[] {
  const eventsIn = Map.groupBy(events, ({ spanId }) => spanId);
  const lastLineIn = new Map(log.map(({ spanId, at }) => [spanId, at]));
  const machines = new Map(spans.map(({ id, attributes }) => [id, attributes.machine?.toString()]));

  const steps = spans.flatMap((span) => {
    const { id, parentId, name, startedAt, endedAt, attributes } = span;
    if (parentId === null) return [];
    const own = eventsIn.get(id) ?? [];
    const lastSign = Math.max(own.at(-1)?.at ?? 0, lastLineIn.get(id) ?? 0);
    return {
      id,
      name,
      status: stepStatus(span, workingAt !== undefined),
      outcome: attributes.outcome?.toString(),
      attempt: Number(attributes.attempt ?? 1),
      machine: machines.get(parentId),
      startedAt,
      endedAt: Math.max(startedAt, endedAt ?? workingAt ?? lastSign),
      entries: own.flatMap(entryOf),
    };
  });
  return withHeadings(steps);
}

/** Says where each attempt begins. Attempts are counted anew in each follow-up, and delivery is part of none. */
export function withHeadings<Step extends Pick<StepView, "name" | "status" | "attempt" | "outcome">>(
  steps: Step[],
): (Step & { heading?: string })[] {
  let followUps = 0;
  const headed = steps.map((step, at) => {
    const before = steps[at - 1];
    if (!before) return { ...step, heading: "First attempt" };
    if (before.outcome === "delivered" || before.outcome === "left-unchanged")
      return { ...step, heading: `Follow-up ${++followUps}` };
    if (step.attempt <= before.attempt || step.name === "deliver") return step;
    const attempt = followUps > 0 ? `Follow-up ${followUps}, attempt` : "Attempt";
    const cause = before.status === "sent-back" ? "sent it back" : "did not pass";
    return { ...step, heading: `${attempt} ${step.attempt}, after the ${before.name} step ${cause}` };
  });
  return headed.slice(1).some((step) => "heading" in step) ? headed : steps;
}
