import type { AgentEvent } from "./turn.ts";

const MOST_EVENTS = 10_000;
const MOST_CHARACTERS = 4_000_000;
const NOTE = "(This turn has printed too much to record. Its start and its end are in the log file.)";

/** Passes on a turn's events up to a total. Each one costs the conductor a write, and stays in the trace. */
export function boundEvents(onEvent: (event: AgentEvent) => void): (event: AgentEvent) => void {
  let events = 0;
  let characters = 0;
  const isFull = (): boolean => events > MOST_EVENTS || characters > MOST_CHARACTERS;
  return (event) => {
    if (isFull()) return;
    events += 1;
    characters += (event.kind === "message" ? event.text : event.detail).length;
    onEvent(isFull() ? { kind: "message", text: NOTE } : event);
  };
}
