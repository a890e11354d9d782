import { expect, it } from "vitest";
import { groupClaims } from "./merge-claims.ts";

const claim = (author, text, place = {}) => {
  const [title, evidence = title] = text.split(" | ");
  return { author, file: "a.js", line: 20, title, evidence, excerpt: [], ...place };
};
const AWAIT = "load is not awaited | load() in a.js is async now, so items is undefined";

it.each([
  [1, "Off by one in the loop | i <= length reads past the end", "The loop reads past the end of the array"],
  [2, "Missing null check on user", "Missing null check on order"],
  [
    2,
    "Password is logged | It is printed in clear text",
    "Password is compared with == | That is not constant time",
  ],
  [1, AWAIT, AWAIT, { line: 27 }],
  [2, AWAIT, AWAIT, { line: 60 }],
  [1, AWAIT, AWAIT, { line: 900, unplaced: true }],
  [1, AWAIT, AWAIT, { file: undefined, line: undefined }],
  [1, AWAIT, AWAIT, { file: "caller.js" }],
  [2, "The value is unused", "The value is unused", { file: "b.js" }],
  [2, AWAIT, AWAIT, { author: "ada", line: 21 }],
  [1, AWAIT, AWAIT, { author: "ada" }],
])("makes %d of %j and %j at %j", (count, first, second, place) => {
  expect(groupClaims([claim("ada", first), claim("bob", second, place)])).toHaveLength(count);
});
