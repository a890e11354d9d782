import { expect, test } from "vitest";
import { redactKeys } from "./redact-keys.ts";

const pem = (edge: string) => `-----${edge} OPENSSH PRIVATE KEY-----`;

test.each([
  [`I used ghp_${"a1".repeat(18)}.`, "I used [redacted]."],
  [`_ghp\\_${"a1".repeat(18)}_ and a\\_b`, "_[redacted] and a\\_b"],
  [String.raw`"a\nghp_${"a1".repeat(18)}"`, String.raw`"a\n[redacted]"`],
  ["The key is dummy-secret", "The key is [redacted]"],
  [`a\n${pem("BEGIN")}\nAAAA\nBBBB\n${pem("END")}\nb`, "a\n[redacted]\nb"],
  [`a\n${pem("BEGIN")}\nAAAA`, "a\n[redacted]"],
  [`It reads "${pem("BEGIN")}" lines.`, 'It reads "[redacted]" lines.'],
  ["Use a ghp_ token, or task-management", "Use a ghp_ token, or task-management"],
])("%j leaves as %j", (text, expected) => {
  expect(redactKeys(text, ["dummy-secret"])).toBe(expected);
});
