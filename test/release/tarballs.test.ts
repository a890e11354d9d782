import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@nightloom/testkit";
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
    const attw = join(ROOT, "node_modules/.bin/attw");
    const args = [tarball, "--profile", "esm-only", "--no-definitely-typed"];
    const { exitCode, stdout } = await execa(attw, args, { reject: false });
    expect(exitCode, stdout).toBe(0);
    expect(stdout).not.toContain("does not contain types");
  });
});
