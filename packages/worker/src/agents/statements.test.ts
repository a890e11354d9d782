import * as fc from "fast-check";
import { expect, it } from "vitest";
import { conclude } from "./conclude.ts";
import { HOW_TO_ASK, readStatements } from "./statements.ts";

it.each([
  ["TITLE: Fix the cart", { TITLE: "Fix the cart" }],
  ["Done.\r\n\r\ntitle: fix: round up\r\nMore.", { TITLE: "fix: round up" }],
  ["**Title:** `Fix the cart`", { TITLE: "Fix the cart" }],
  ["**TITLE**: `a` calls `b`", { TITLE: "`a` calls `b`" }],
  ["**TITLE: Fix __init__**", { TITLE: "Fix __init__" }],
  ["## Title:\n\nFix the cart\nMore.", { TITLE: "Fix the cart" }],
  ["TITLE: One\nTITLE: Two", { TITLE: "Two" }],
  ["Needs answer: Which?\n\n- a\n- b\nTITLE: T", { "NEEDS ANSWER": "Which?\n\n- a\n- b", TITLE: "T" }],
  ["__No change needed:__ Fixed in abc.", { "NO CHANGE NEEDED": "Fixed in abc." }],
  ["  CANNOT_DO : See\n```\nTITLE: x\n```", { "CANNOT DO": "See\n```\nTITLE: x\n```" }],
  ["CANNOT DO:", { "CANNOT DO": "It gave no reason." }],
  ["NO TEST NEEDED: A typo\nin a log line.\n\nMore.", { "NO TEST NEEDED": "A typo\nin a log line." }],
  ["x.ts:1\n~~~~~\nNEEDS ANSWER: Which?", { "NEEDS ANSWER": "Which?" }],
  ["```x``` is inline\nTITLE: T\n```\ncode", { TITLE: "T" }],
])("reads %j", (message, stated) => {
  expect(readStatements(message).stated).toEqual(stated);
});

it.each([
  "> CANNOT DO: quoted",
  '"CANNOT DO: quoted"',
  "`NEEDS ANSWER: code`",
  "    title: code",
  "\ttitle: code",
  "```yaml\ntitle: code\n```",
  "````\n```\nCANNOT DO: code\n```\n````",
  "1. So:\n    ~~~\nCANNOT DO: code\n    ~~~",
  "- Title: is now bold",
  "I wrote NO CHANGE NEEDED: in the docs",
  "Titles: two",
  "NEEDS ANSWER: none\nCANNOT DO: N/A\nTITLE:",
  HOW_TO_ASK,
])("finds nothing in %j", (message) => {
  expect(readStatements(message).stated).toEqual({});
});

it("finds nothing in any text once it is quoted or fenced", () => {
  const line = fc.oneof(fc.constantFrom("TITLE: x", "**cannot do:** y", "```", "~~~", ""), fc.string());
  const fence = "`".repeat(20);
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      expect(readStatements(lines.map((text) => `> ${text}`).join("\n")).stated).toEqual({});
      expect(readStatements([fence, ...lines, fence].join("\n")).stated).toEqual({});
    }),
    { seed: 1 },
  );
});

const end = (answer, wholeAnswer = false) =>
  conclude({ exit: { kind: "exited", code: 0 }, verdict: { kind: "done" }, answer, wholeAnswer });

it.each([
  [
    "Mended.\n\nTITLE: Fix it\nNO TEST NEEDED: A typo.",
    { kind: "finished", summary: "Mended.", title: "Fix it", noTestNeeded: "A typo." },
  ],
  ["NO CHANGE NEEDED: Done.", { declined: { kind: "no-change-needed", reason: "Done." } }],
  ["CANNOT DO: No way.\nNO CHANGE NEEDED: So.", { declined: { kind: "cannot-do", reason: "No way." } }],
  ["CANNOT DO: Not yet.\nNEEDS ANSWER: Which?", { kind: "asked", question: "Which?" }],
  [`${"x\n".repeat(9000)}TITLE: Far in\n${"y\n".repeat(9000)}`, { title: "Far in" }],
])("ends a turn by what was stated (%#)", (answer, ending) => {
  expect(end(answer)).toMatchObject(ending);
});

it("leaves a plan whole", () => {
  expect(end("Title: One\n\nSteps.", true).summary).toBe("Title: One\n\nSteps.");
});
