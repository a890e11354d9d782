import { expect, it } from "vitest";
import { mayHaveSpent } from "./outside-budget.ts";

const command = { command: ["sh"] };
const closed = { sandboxed: true, network: ["defaults"] };

it.each([
  [{ acp: ["qwen"] }, "finished", closed, true],
  [{ acp: ["qwen"] }, "unavailable", closed, false],
  [{ use: "claude", login: "own" }, "finished", closed, false],
  [command, "finished", closed, false],
  [command, "asked", { ...closed, network: "open" }, true],
  [command, "stopped", { ...closed, network: ["defaults", "api.example.com"] }, true],
  [command, "finished", { ...closed, sandboxed: false }, true],
])("%j, %s, with %j: %s", (agent, kind, reach, expected) => {
  expect(mayHaveSpent(agent, { kind, lastMessages: ["Hello."] }, reach)).toBe(expected);
});
