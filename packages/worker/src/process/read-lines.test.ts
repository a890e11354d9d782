import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { readLines } from "./read-lines.ts";

test("a flood of output leaves turns for other work", async () => {
  const heard: string[] = [];
  const flood = Readable.from(Array(10).fill("y\n"), { objectMode: false });
  await readLines(
    flood.on("resume", () => setImmediate(() => heard.push("other"))),
    (line) => heard.push(line),
  );
  expect(heard.filter((line) => line === "y")).toHaveLength(10);
  expect(heard.indexOf("other")).toBeLessThan(heard.lastIndexOf("y"));
});
