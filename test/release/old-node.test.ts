import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { binPath, peer, ROOT, scratchFolder, writeFiles } from "@nightloom/testkit";
import { execa } from "execa";
import { describe, expect, inject, test } from "vitest";

const oldNode = peer("node-20");

/** An app on the built launcher, with no newer Node beside it. */
function start(env, argument = "two words") {
  const app = writeFiles(scratchFolder(), {
    "package.json": '{ "type": "module" }',
    "bin.js":
      'import { launch } from "./cli/launch.js"; await launch(new URL("dist/main.js", import.meta.url));',
    "dist/main.js": "console.log(process.version, process.argv[2]); process.exitCode = 3;",
  });
  cpSync(join(ROOT, "packages/cli/dist"), join(app, "cli"), { recursive: true });
  symlinkSync(join(ROOT, "packages/cli/node_modules"), join(app, "cli/node_modules"));
  return execa(oldNode.path, ["bin.js", argument], { cwd: app, env, extendEnv: false, reject: false });
}

describe.skipIf(oldNode.absent)(`a bin on a Node that is too old ${oldNode.note}`, () => {
  test("says so, and starts a newer one from npm", async () => {
    expect(await start(inject("npmEnv"))).toMatchObject({
      exitCode: 3,
      stdout: expect.stringMatching(/^v24\S+ two words$/),
      stderr: expect.stringContaining("needs Node 22.19 or later, and this is v20"),
    });
  });

  test.each(["pool", "conductor", "council"])("gives the help of %s without a newer one", async (bin) => {
    const env = { PATH: scratchFolder() };
    expect((await start(env, "--help")).stdout).toMatch(/^v20/);
    const { stdout } = await execa(oldNode.path, [binPath(bin), "--help"], { env, extendEnv: false });
    expect(stdout).toContain(`Usage: ${bin}`);
  });

  test("says what to do when it cannot get one", async () => {
    expect(await start({ PATH: scratchFolder() })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("Install a newer Node"),
    });
  });
});
