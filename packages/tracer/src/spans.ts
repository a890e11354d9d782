import { checkStatus, checkText } from "./check-input.ts";
import type { Attributes, ModelCallInput, Status, TieringDecision, TraceRecord } from "./records.ts";

/** Records what happens. No method waits, and none throws but for an argument of the wrong type. */
export type Recorder = {
  event(name: string, attributes?: Attributes): void;
  /** Records a "model.call" event. */
  modelCall(call: ModelCallInput): void;
  /** Records a "tiering" event. */
  tiering(decision: TieringDecision): void;
  /** Records a "degraded" event: what works less well than it should, and why. */
  degraded(what: string, cause: string): void;
};

/** A stretch of work. */
export type Span = Recorder & {
  span(name: string, attributes?: Attributes): Span;
  /** Records an entry of a program's output. Pass whole lines, so that no key is split. */
  log(text: string | Uint8Array): void;
  /** Only the first call counts. Spans that are still open inside it end as interrupted. */
  end(status?: Status, attributes?: Attributes): void;
};

/** A record before it has its time and id, and before it is cleaned. */
export type Draft = Pick<TraceRecord, "type" | "runId" | "spanId" | "name"> & {
  status?: Status;
  attributes?: Attributes | undefined;
};

/** Writes a record, and returns its id. */
export type Emit = (draft: Draft) => string;

export function recorder(emit: Emit, runId: string | null, spanId: string | null): Recorder {
  const event = (name: string, attributes?: Attributes) => {
    checkText("The event's name", name);
    emit({ type: "event", runId, spanId, name, attributes });
  };
  return {
    event,
    modelCall: (call) => event("model.call", { waitMs: 0, failovers: [], ...call }),
    tiering: (decision) => event("tiering", decision),
    degraded: (what, cause) => event("degraded", { what, cause }),
  };
}

/** Starts a span. One with no parent is a run. */
export function startSpan(emit: Emit, start: Omit<Draft, "type">, onEnd: () => void): Span {
  const { runId, name } = start;
  const level = start.spanId === null ? "run" : "span";
  checkText(`The ${level}'s name`, name);
  const spanId = emit({ ...start, type: `${level}-start` });
  const children = new Set<Span>();
  let isOpen = true;

  return {
    ...recorder(emit, runId, spanId),
    span(childName, attributes) {
      const child = startSpan(emit, { runId, spanId, name: childName, attributes }, () =>
        children.delete(child),
      );
      children.add(child);
      return child;
    },
    log(output) {
      const text = output instanceof Uint8Array ? new TextDecoder().decode(output) : output;
      emit({ type: "log", runId, spanId, name: "log", attributes: { text } });
    },
    end(status = "ok", attributes) {
      checkStatus(status);
      if (!isOpen) return;
      isOpen = false;
      for (const child of children) child.end("interrupted");
      emit({ type: `${level}-end`, runId, spanId, name, status, attributes });
      onEnd();
    },
  };
}
