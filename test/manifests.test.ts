import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@nightloom/testkit";
import { expect, test } from "vitest";

test("the root names no dependency that npm refuses when it installs from git", () => {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const listed = Object.entries({ ...dependencies, ...devDependencies });
  expect(listed.filter(([, range]) => /^(workspace|catalog|link):/.test(range))).toEqual([]);
});
