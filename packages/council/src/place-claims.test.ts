import { expect, it } from "vitest";
import { anchorClaim } from "./anchor-claims.ts";
import { exhibitOfText } from "./material.ts";

const files = [exhibitOfText("src/cart.js", "start();\n\tconst sum = a + b;\nend();")];

it.each([
  "const sum = a + b;",
  "2 +\tconst sum = a + b;",
  "+ const sum=a+b",
  "`const sum = a`",
  "const sum = ...",
  "```js\nconst sum = a + b;\nend();\n```",
])("finds the line that is quoted as %j, whatever number it was given", (quote) => {
  expect(anchorClaim({ file: "src/cart.js", line: 40, quote }, files)?.line).toBe(2);
});

it.each([
  "=== src/cart.js (whole file)",
  "`src/cart.js:2:7`",
  "src\\cart.js",
  "cart.js",
  "/repo/src/cart.js",
])("finds the file that is named as %j", (file) => {
  expect(anchorClaim({ file, line: 2 }, files)?.file).toBe("src/cart.js");
});
