import { posix } from "node:path";
import ts from "typescript";
import type { SourceFile } from "./import-rules.ts";

/** The folder directly below a package's `src` that a file is in, or the file itself if it lies there. */
function partOf(path: string): string {
  return path.split("/").slice(0, 4).join("/");
}

/** Lists each circle in which the folders of one package import each other, types included. */
export function findFolderCycles(files: SourceFile[]): string[] {
  const imports = new Map<string, Set<string>>();
  for (const { path, text } of files) {
    const targets = imports.get(partOf(path)) ?? new Set();
    for (const { fileName } of ts.preProcessFile(text).importedFiles)
      if (fileName.startsWith(".")) targets.add(partOf(posix.join(path, "..", fileName)));
    targets.delete(partOf(path));
    imports.set(partOf(path), targets);
  }

  const cycles: string[][] = [];
  const cleared = new Set<string>();
  function visit(part: string, trail: string[]): void {
    if (trail.includes(part)) cycles.push([...trail.slice(trail.indexOf(part)), part]);
    if (trail.includes(part) || cleared.has(part)) return;
    for (const target of imports.get(part) ?? []) visit(target, [...trail, part]);
    cleared.add(part);
  }
  for (const part of imports.keys()) visit(part, []);
  const joinsFolders = (cycle: string[]): boolean =>
    new Set(cycle.filter((part) => !/\.tsx?$/.test(part))).size > 1;
  return cycles.filter(joinsFolders).map((cycle) => `imports must point one way: ${cycle.join(" → ")}`);
}
