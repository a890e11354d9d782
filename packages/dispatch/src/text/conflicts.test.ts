import { expect, test } from "vitest";
import { conflictBrief, readKept } from "./conflicts.ts";

test("reads the files to keep as models write them, and none from an echoed brief", () => {
  const said =
    "I will keep: nothing else.\nKEEP: old.js\r\n- **KEEP:** `my logo.png` (ours)\nkeep: ./src/a.js ";
  expect(readKept(said)).toEqual(["old.js", "my logo.png", "src/a.js"]);
  expect(readKept(conflictBrief([{ paths: ["a"], kind: "binary", text: "a" }]))).toEqual([]);
});
