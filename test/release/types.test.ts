// A line that goes or changes here breaks users. `pnpm snapshots` takes the snapshots again.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@nightloom/testkit";
import ts from "typescript";
import { expect, test } from "vitest";
import { LIBRARIES } from "./packages.ts";

test.each(LIBRARIES)("the public types of %s are those of the snapshot", async (name) => {
  const file = join(ROOT, "packages", name, "dist/index.d.ts");
  const source = ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest);
  const types = ts.createPrinter({ removeComments: true }).printFile(source);
  const oneExportALine = types.replace(/^export \{.*/gm, (line) => line.replaceAll(", ", ",\n    "));
  await expect(oneExportALine).toMatchFileSnapshot(`../snapshots/types/${name}.txt`);
});
