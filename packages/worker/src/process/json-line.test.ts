import { expect, test } from "vitest";
import { parseJsonLine } from "./json-line.ts";

test("a long text is parsed, and a flood of values is not", () => {
  const text = '{"a",['.repeat(300_000);
  expect(parseJsonLine(JSON.stringify({ text }))).toEqual({ text });
  expect(parseJsonLine(`[${"{},".repeat(300_000)}{}]`)).toBeUndefined();
  expect(parseJsonLine('{"cut":')).toBeUndefined();
});
