import { expect, it } from "vitest";
import { closedIssues } from "./closing-words.ts";

it.each([
  ["Fixes #1, and closes: #2", [1, 2]],
  ["resolved Acme/Shop#3", [3]],
  ["Fixes https://github.com/acme/shop/issues/4", [4]],
  ["Fixes acme/till#5, see #6, prefixes #7", []],
  ["<!-- Write: Fixes #8 --> `closes #9`", []],
])("reads %j as closing %j", (text, numbers) => {
  expect(closedIssues(text, "acme/shop")).toEqual(numbers);
});
