import { execa } from "execa";
import { expect, it } from "vitest";
import { NODE_FLAGS } from "./node-flags.ts";

it("names only flags that this Node knows, and the flags take effect", async () => {
  const tagWith = (flags) => execa(process.execPath, [...flags, "-p", "v8.cachedDataVersionTag()"]);
  const [plain, ours] = await Promise.all([tagWith([]), tagWith(NODE_FLAGS)]);
  expect(ours).toMatchObject({ stdout: expect.stringMatching(/^\d+$/), stderr: "" });
  expect(ours.stdout).not.toBe(plain.stdout);
});
