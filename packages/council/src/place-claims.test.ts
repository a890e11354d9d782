import { expect, it } from "vitest";
import { exhibitOfText } from "./material.ts";
import { placeClaim } from "./place-claims.ts";
import { guardRepository } from "./repository.ts";

const files = [exhibitOfText("src/cart.js", "start();\n\tconst sum = a + b;\nend();")];
const place = (claim, tracked = {}) => {
  const repository = guardRepository({ read: async (path) => tracked[path] }, () => {});
  return placeClaim(claim, { files, skipped: ["yarn.lock"], repository });
};

it.each([
  "const sum = a + b;",
  "2 +\tconst sum = a + b;",
  "+ const sum=a+b",
  "`const sum = a`",
  "const sum = ...",
  "```js\nconst sum = a + b;\nend();\n```",
])("finds the line that is quoted as %j, whatever number it was given", async (quote) => {
  expect((await place({ file: "src/cart.js", line: 40, quote })).line).toBe(2);
});

it.each([
  "=== src/cart.js (whole file)",
  "`src/cart.js:2:7`",
  "src\\cart.js",
  "cart.js",
  "/repo/src/cart.js",
])("finds the file that is named as %j", async (file) => {
  expect((await place({ file, line: 2 })).file).toBe("src/cart.js");
});

it.each([
  [{ file: "./cart.js", line: 2 }, ["cart.js", 2, undefined]],
  [{ file: "src/cart.js" }, ["src/cart.js", undefined, undefined]],
  [{ line: 4 }, [undefined, undefined, undefined]],
  [{ file: "yarn.lock", line: 9 }, ["yarn.lock", undefined, undefined]],
  [{ file: "cart.js", line: 40 }, ["cart.js", 40, true]],
  [{ file: "../secret", line: 1 }, ["../secret", 1, true]],
])("places %j beside a tracked cart.js", async (claim, expected) => {
  const { file, line, unplaced } = await place(claim, { "cart.js": "a\nb\n", "../secret": "s" });
  expect([file, line, unplaced]).toEqual(expected);
});
