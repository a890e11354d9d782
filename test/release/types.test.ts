// A line that goes or changes here breaks users. `pnpm snapshots` takes the snapshots again.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@nightloom/testkit";
import ts from "typescript";
import { expect, test } from "vitest";
import { LIBRARIES } from "./packages.ts";

function readTypes(name) {
  const file = join(ROOT, "packages", name, "dist/index.d.ts");
  return ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest);
}

test.each(LIBRARIES)("the public types of %s are those of the snapshot", async (name) => {
  const types = ts.createPrinter({ removeComments: true }).printFile(readTypes(name));
  const oneExportALine = types.replace(/^export \{.*/gm, (line) => line.replaceAll(", ", ",\n    "));
  await expect(oneExportALine).toMatchFileSnapshot(`../snapshots/types/${name}.txt`);
});

test.each(LIBRARIES)("%s exports every type in its public signatures", (name) => {
  const { statements } = readTypes(name);
  const exported = statements
    .filter(ts.isExportDeclaration)
    .flatMap(({ exportClause }) =>
      exportClause.elements.map((each) => (each.propertyName ?? each.name).text),
    );
  const declared = statements.flatMap((statement) => statement.name?.text ?? []);
  expect(declared).not.toEqual([]);
  expect(declared.filter((type) => !exported.includes(type))).toEqual([]);
});
