import { expect, test } from "vitest";
import { findFolderCycles } from "./folder-cycles.ts";
import { findImportFaults } from "./import-rules.ts";

const faults = (owner, text) => findImportFaults({ path: `packages/${owner}/src/a.ts`, text });

test("accepts what the table allows", () => {
  expect(faults("gateway", 'import { a } from "@nightloom/pool-core"; import "./b.ts";')).toEqual([]);
  expect(faults("store", 'import type { A } from "@nightloom/gateway";')).toEqual([]);
});

test.each([
  ["tiering", 'import { a } from "@nightloom/pool-core";', "tiering may not import pool-core"],
  ["dispatch", '\nawait import("@nightloom/config");', "a.ts:2: dispatch may not import config"],
  ["store", 'export { a } from "@nightloom/gateway";', "only types"],
  ["forge", 'import "../../worker/src/index.ts";', "leaves the package"],
  ["council", "const key = process.env.KEY;", "reads no environment variable"],
  ["newcomer", "", "add"],
])("refuses in %s: %s", (owner, text, message) => {
  expect(faults(owner, text)).toEqual([expect.stringContaining(message)]);
});

test("refuses folders that import each other, also through a file beside them", () => {
  const file = (path, target) => ({
    path: `packages/a/src/${path}`,
    text: `import type { T } from "${target}";`,
  });
  const oneWay = [
    file("run/a.ts", "../steps/b.ts"),
    file("steps/b.ts", "../site.ts"),
    file("run/c.ts", "./a.ts"),
  ];
  expect(findFolderCycles(oneWay)).toEqual([]);
  expect(findFolderCycles([...oneWay, file("site.ts", "./run/c.ts")])).toEqual([
    expect.stringMatching(/src.run → .*src.steps → .*site.ts → .*src.run$/),
  ]);
});
