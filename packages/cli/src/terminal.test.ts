import { duration, money } from "@nightloom/format";
import { expect, test } from "vitest";
import { oneLine, table } from "./terminal.ts";

test("cuts a text to one line", () => {
  expect(oneLine("a long\n title", 8)).toBe("a long …");
});

test("lines up painted cells by what is visible", () => {
  expect(table(["A", "B"], [["\u001b[31mred\u001b[39m", "x"]])).toBe("A    B\n\u001b[31mred\u001b[39m  x");
});

test("words money and time", () => {
  expect([0, 0.00001, 0.0012, 12.5].map(money)).toEqual(["$0.00", "<$0.0001", "$0.0012", "$12.50"]);
  expect([1200, 600_000, 7_200_000, 259_200_000].map(duration)).toEqual([
    "1.2 s",
    "10 min",
    "2.0 h",
    "3 days",
  ]);
});
