import { readFileSync } from "node:fs";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { execa } from "execa";
import { publint } from "publint";
import { describe, expect, test } from "vitest";
import { PUBLISHED } from "./packages.ts";

describe.each(PUBLISHED)("$name", ({ tarball, exports, engines, license }) => {
  test("ships a README, the licence and its engines, and no source", async () => {
    const { stdout: files } = await execa("tar", ["-tzf", tarball], { lines: true });
    expect(files).toEqual(expect.arrayContaining(["package/README.md", "package/LICENSE"]));
    expect(files.filter((file) => /^package\/(src|test)\//.test(file))).toEqual([]);
    expect({ engines, license }).toEqual({ engines: { node: ">=22.19" }, license: "MIT" });
  });

  test("passes publint", async () => {
    const pack = { tarball: new Uint8Array(readFileSync(tarball)).buffer };
    expect((await publint({ pack, strict: true, level: "warning" })).messages).toEqual([]);
  });

  if (!exports) return;
  test("ships types that pass attw", async () => {
    const { types, problems } = await checkPackage(createPackageFromTarballData(readFileSync(tarball)));
    expect(types).toBeTruthy();
    // The packages are ES modules only.
    const forCommonJs = (problem) =>
      ["node10", "node16-cjs"].includes(problem.resolutionKind) || problem.resolutionOption === "node10";
    expect(problems.filter((problem) => !forCommonJs(problem))).toEqual([]);
  });
});
