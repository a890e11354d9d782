import { globSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { readExample, writeFiles } from "@nightloom/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { LIBRARIES, npmInstall, PUBLISHED } from "./packages.ts";

const MOST_PACKAGES = 8;

test.each(LIBRARIES)("%s installs alone, and runs its README's example", async (name) => {
  const { tarball } = PUBLISHED.find((each) => each.name === `@nightloom/${name}`);
  const project = await npmInstall([tarball]);
  const modules = join(project, "node_modules");

  const installed = Object.keys(
    JSON.parse(readFileSync(join(modules, ".package-lock.json"), "utf8")).packages,
  );
  expect(readdirSync(join(modules, "@nightloom"))).toEqual([name]);
  expect(installed.length).toBeLessThanOrEqual(MOST_PACKAGES);

  const { code, promised } = readExample(join(modules, "@nightloom", name, "README.md"));
  const ran = await execa(process.execPath, ["example.mts"], {
    cwd: writeFiles(project, { "example.mts": code }),
    lines: true,
  });
  expect(ran).toMatchObject({ stdout: promised, stderr: [] });

  const files = globSync("**", { cwd: modules }).map((path) => statSync(join(modules, path)));
  const bytes = files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
  console.log(`${name}: ${Math.round(bytes / 1000)} kB installed; dependencies: ${installed.length - 1}`);
});
