import * as fc from "fast-check";
import { expect, it } from "vitest";
import { ADAPTERS } from "./registry.ts";

const { pi, opencode, claude, codex } = ADAPTERS;
const now = new Date(0);

it("reads any line of any agent without throwing", async () => {
  const type = fc.constantFrom(
    "session",
    "message_end",
    "tool_use",
    "error",
    "assistant",
    "result",
    "item.completed",
    "turn.failed",
  );
  const field = fc.constantFrom("message", "part", "item", "error", "args", "id");
  const line = fc
    .tuple(type, fc.dictionary(field, fc.jsonValue()))
    .map(([type, rest]) => ({ type, ...rest }));
  await fc.assert(
    fc.property(line, (each) => Object.values(ADAPTERS).every(({ read }) => Array.isArray(read(each, now)))),
  );
});

it("describes a tool call however deeply its arguments nest", () => {
  const args = JSON.parse(`{"a":${"[".repeat(50_000)}${"]".repeat(50_000)}}`);
  expect(pi.read({ type: "tool_execution_start", toolName: "x", args }, now)).toEqual([
    { kind: "tool", name: "x", detail: '{"a":"…"}' },
  ]);
});

it.each([
  "You've hit your usage limit.",
  "Your workspace is out of credits.",
  "You hit your spend cap set in your workspace.",
  "Quota exceeded.",
])("takes Codex's %j for the plan's limit", (message) => {
  expect(codex.read({ type: "turn.failed", error: { message } }, now)).toMatchObject([
    { kind: "plan-limit" },
  ]);
});

it("switches thinking off in each agent's own words", () => {
  const start = {
    model: { selector: "pool:off", thinking: "off" },
    folder: "/agent",
    workingCopy: "/work",
    images: [],
    mcp: {},
  };
  expect(codex.start(start).args).toContain('model_reasoning_effort="none"');
  expect(opencode.start(start).env.OPENCODE_CONFIG_CONTENT).toContain('"reasoningEffort":"none"');
  expect(claude.start(start).env.MAX_THINKING_TOKENS).toBe("0");
  expect(pi.start(start).args.join(" ")).toContain("--thinking off");
});
