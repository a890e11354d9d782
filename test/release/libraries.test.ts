import { globSync, readdirSync, readFileSync, statSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import { join } from "node:path";
import { peer, ROOT, readExamples, writeFiles } from "@nightloom/testkit";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { LIBRARIES, npmInstall, PUBLISHED } from "./packages.ts";

const MOST_PACKAGES = 8;
const oldNode = peer("node-20");

const compilerOptions = {
  strict: true,
  noUncheckedIndexedAccess: true,
  module: "nodenext",
  target: "es2024",
  noEmit: true,
  types: ["node"],
  typeRoots: [join(ROOT, "node_modules/@types")],
};

describe.each(LIBRARIES)("%s, packed and installed in an empty project", (name) => {
  let project: string;
  let modules: string;
  let examples: { file: string; promised: string[] }[];
  const run = (node, file) => execa(node, [file], { cwd: project, lines: true, reject: false });

  beforeAll(async () => {
    const { tarball } = PUBLISHED.find((each) => each.name === `@nightloom/${name}`);
    project = await npmInstall([tarball]);
    modules = join(project, "node_modules");
    examples = readExamples(join(modules, "@nightloom", name, "README.md")).map(({ code, promised }, at) => {
      const file = `example-${at + 1}`;
      writeFiles(project, { [`${file}.mts`]: code, [`${file}.mjs`]: stripTypeScriptTypes(code) });
      return { file, promised };
    });
  });

  test("brings little with it", () => {
    const { packages } = JSON.parse(readFileSync(join(modules, ".package-lock.json"), "utf8"));
    const installed = Object.keys(packages).length;
    expect(readdirSync(join(modules, "@nightloom"))).toEqual([name]);
    expect(installed).toBeLessThanOrEqual(MOST_PACKAGES);

    const files = globSync("**", { cwd: modules }).map((path) => statSync(join(modules, path)));
    const bytes = files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
    console.log(`${name}: ${Math.round(bytes / 1000)} kB installed; dependencies: ${installed - 1}`);
  });

  test("compiles its README's examples under strict TypeScript", async () => {
    writeFiles(project, { "tsconfig.json": JSON.stringify({ compilerOptions, include: ["*.mts"] }) });
    const compiled = await execa(join(ROOT, "node_modules/.bin/tsc"), { cwd: project, reject: false });
    expect(compiled).toMatchObject({ stdout: "", exitCode: 0 });
  });

  test.each(["mts", "mjs"])("runs them as .%s", async (ending) => {
    for (const { file, promised } of examples) {
      const ran = await run(process.execPath, `${file}.${ending}`);
      expect(ran).toMatchObject({ stdout: promised, stderr: [], exitCode: 0 });
    }
  });

  test.skipIf(oldNode.absent)(
    `runs them on Node 20, or says that it is too old ${oldNode.note}`,
    async () => {
      for (const { file, promised } of examples) {
        const { stdout, stderr, failed } = await run(oldNode.path, `${file}.mjs`);
        if (failed) expect(stderr.join("\n")).toMatch(/needs Node 22\.19 or later/);
        else expect(stdout).toEqual(promised);
      }
    },
  );
});
