import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { messageOf } from "./message-of.ts";

test("words the file system's errors with the path and the way out, and leaves others alone", async () => {
  const file = join(writeFiles(scratchFolder(), { state: "" }), "state");
  for (const path of [file, join(file, "runs")])
    expect(await mkdir(path, { recursive: true }).catch(messageOf)).toMatch(`${path}: a file is in the way`);
  expect(await readFile(`${file}s`).catch(messageOf)).toBe(
    `${file}s: no such file or folder; check the path`,
  );
  expect([new Error("Ours."), "text"].map(messageOf)).toEqual(["Ours.", "text"]);
});
