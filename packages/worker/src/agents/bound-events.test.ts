import { expect, test } from "vitest";
import { boundEvents } from "./bound-events.ts";
import type { AgentEvent } from "./turn.ts";

test.each([
  ["short", 1, 10_001],
  ["long", 8000, 501],
])("a flood of %s events ends with one note", (_, length, expected) => {
  const passed: AgentEvent[] = [];
  const onEvent = boundEvents((event) => passed.push(event));
  for (let count = 0; count < 20_000; count++) onEvent({ kind: "message", text: "x".repeat(length) });
  expect(passed).toHaveLength(expected);
  expect(passed.at(-1)).toMatchObject({ text: expect.stringContaining("log file") });
});
