import { duration, money, oneLine, paint, printable } from "@nightloom/cli";
import { stepStatus } from "@nightloom/runs";
import type { ModelCall, StoredRecord, Timeline, TimelineSpan } from "@nightloom/tracer";

export type Step = Omit<TimelineSpan, "status"> & { status: string; events: StoredRecord[] };

/** A time of day, in this machine's zone. */
export function clock(at: number): string {
  return new Date(at).toTimeString().slice(0, 8);
}

/** A day and a time, in this machine's zone. */
export function dayAndTime(at: number): string {
  return `${new Date(at).toLocaleDateString("sv")} ${clock(at).slice(0, 5)}`;
}

/** Outside text with its further lines marked, so that none can pass for a line of ours. */
export function hanging(text: string, indent: number): string {
  return printable(text.trim()).replaceAll("\n", `\n${" ".repeat(indent)}| `);
}

function describeCall(call: ModelCall): string {
  const { slot, selector, inputTokens, outputTokens, cost, waitMs, durationMs, failovers, error } = call;
  const facts = [
    error ? `no answer: ${error}` : `${inputTokens} tokens in, ${outputTokens} out`,
    money(cost),
    waitMs >= 1000 ? `${duration(durationMs)} (${duration(waitMs)} waiting)` : duration(durationMs),
    ...failovers.map((left) => `failed over from ${left.slot} (${left.cause})`),
  ];
  return oneLine(`${slot ?? selector}: ${facts.join(", ")}`);
}

/** A record of a trace, as words that are safe to print. */
export function describeRecord({ type, name, status, attributes }: StoredRecord): string {
  const text = (value: unknown): string => hanging(String(value), 11);
  if (type === "run-start") return `run starts on ${text(attributes.machine)}`;
  if (type === "run-end") return `run ${status === "ok" ? "ended" : status}`;
  if (type === "span-start") return paint("bold", name);
  if (type === "span-end" && status) return `${name}: ${stepStatus({ name, status, attributes }, false)}`;
  if (type === "log") return paint("dim", text(attributes.text));
  if (name === "model.call") return describeCall(attributes as ModelCall);
  if (name === "tiering") return text(`${attributes.role} on ${attributes.tier}: ${attributes.reason}`);
  if (name === "degraded") return `${paint("yellow", "warning:")} ${text(attributes.cause)}`;
  return text(attributes.text ?? name);
}

/** A run's steps, each with what happened in it. */
export function stepsOf({ spans, events }: Timeline, isWorking: boolean): Step[] {
  const eventsIn = Map.groupBy(events, ({ spanId }) => spanId);
  return spans
    .filter(({ parentId }) => parentId !== null)
    .map((span) => ({
      ...span,
      status: stepStatus(span, isWorking),
      events: eventsIn.get(span.id) ?? [],
    }));
}

export function stepLines({ name, status, startedAt, endedAt, events }: Step): string[] {
  const took = endedAt === null ? "" : `, ${duration(endedAt - startedAt)}`;
  return [
    `${paint("dim", clock(startedAt))} ${paint("bold", name)} (${status}${took})`,
    ...events.map((event) => `${paint("dim", clock(event.at))}   ${describeRecord(event)}`),
  ];
}

/** A record as `--json` gives it. */
export function recordJson({ at, runId, type, name, status, attributes }: StoredRecord) {
  return { at: new Date(at).toISOString(), run: runId, type, name, status, attributes };
}
