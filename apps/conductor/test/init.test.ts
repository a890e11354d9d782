import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createRepository, runBin, scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { guessCommands } from "../src/init/guess-commands.ts";

test("writes settings that plan accepts, holds no key, and never overwrites", async () => {
  const manifest = '{ "scripts": { "test": "vitest" }, "devDependencies": {} }';
  const cwd = createRepository(
    join(scratchFolder(), "my shop"),
    { "package.json": manifest, "package-lock.json": "{}" },
    "trunk",
  );
  // Neither init nor plan contacts a hosted provider.
  const conductor = (...args) =>
    runBin("conductor", args, { cwd, env: { ANTHROPIC_API_KEY: "dummy-init-key" } });
  const written = () => ["nightloom.yaml", "pool.txt"].map((file) => readFileSync(join(cwd, file), "utf8"));

  expect(await conductor("init")).toMatchObject({ exitCode: 0, stderr: "" });
  const [config, pool] = written();
  expect(parse(config)).toMatchObject({
    repos: [{ name: "my-shop", setup: "npm ci", checks: ["npm test"] }],
    refresh: "auto",
  });
  expect(pool).toMatch(/^anthropic\//m);
  expect(config + pool).not.toContain("dummy-init-key");

  writeFiles(cwd, { "issues/1-first.md": "---\ntitle: First\nlabels: [ready-for-agent]\n---\n" });
  expect(JSON.parse((await conductor("plan", "--json")).stdout).admitted).toMatchObject([
    { repo: "my-shop", issue: 1 },
  ]);

  expect(await conductor("init")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("never overwrites"),
  });
  expect(written()).toEqual([config, pool]);
});

test("says what to do outside a repository, and with no key", async () => {
  expect(await runBin("conductor", ["init"], { cwd: scratchFolder() })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("git init"),
  });
  const cwd = createRepository(scratchFolder(), { a: "" });
  expect(await runBin("conductor", ["init"], { cwd })).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("OPENAI_API_KEY"),
  });
});

test.each([
  [{ "package.json": '{"scripts":{"test":"node --test"}}' }, { checks: "npm test" }],
  [
    {
      "package.json": '{"dependencies":{},"scripts":{"test":"echo \\"Error: no test specified\\""}}',
      "pnpm-lock.yaml": "",
    },
    { setup: "pnpm install --frozen-lockfile" },
  ],
  [{ "go.mod": "", Makefile: "test:\n" }, { checks: "go test ./..." }],
  [{ Makefile: "all:\ntest: all\n" }, { checks: "make test" }],
  [{}, {}],
])("guesses the commands of %j", (files, commands) => {
  expect(guessCommands((file) => files[file])).toEqual(commands);
});
