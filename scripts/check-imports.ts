// Holds the packages to the import table in docs/architecture.md.
import { globSync, readFileSync } from "node:fs";
import { findFolderCycles } from "./folder-cycles.ts";
import { findImportFaults, type SourceFile } from "./import-rules.ts";

const files: SourceFile[] = globSync("packages/*/src/**/*.{ts,tsx}")
  .filter((path) => !path.endsWith(".test.ts"))
  .map((path) => ({ path, text: readFileSync(path, "utf8") }));

const faults = [...files.flatMap(findImportFaults), ...findFolderCycles(files)];
for (const fault of faults) console.error(fault);
console.log(`Import table: ${files.length} files checked, ${faults.length} faults.`);
process.exitCode = faults.length > 0 ? 1 : 0;
