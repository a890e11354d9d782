import { join } from "node:path";
import {
  git,
  longTest,
  ROOT,
  scratchFolder,
  scrubbedEnv,
  startProvider,
  writeFiles,
} from "@nightloom/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { playModels } from "./scripted-models.ts";

const long = longTest();

const start = (args, env = {}) =>
  execa(process.execPath, [join(ROOT, "example/start.ts"), ...args], {
    env: scrubbedEnv(scratchFolder(), { TMPDIR: scratchFolder(), ...env }),
    extendEnv: false,
    reject: false,
    all: true,
  });

test.skipIf(long.absent)(
  `the example survives a rate limit, mends a finding, and leaves branches that pass every test ${long.note}`,
  async () => {
    const { exitCode, all } = await start([]);
    expect(exitCode, all).toBe(0);
    for (const event of [
      /replies are scripted/,
      /shop#2 held \(lane\)/,
      /fails over from north\/coder-small: 429/,
      /shop#1 verdict: fix[\s\S]*shop#1 verdict: ship/,
      /shop#2 Proven: [\s\S]*shop#2 Without the change, 1 test failed an assertion: "rounds a discount/,
      /Cost: \$0\.0\d+/,
    ]) {
      expect(all).toMatch(event);
    }

    const shop = /Branches in (.*):/.exec(all)[1];
    for (const branch of ["2-discounts-leave-fractions-of-a-cent", "3-slugs-keep-their-spaces"])
      git(shop, "merge", `nightloom/${branch}`);
    expect((await execa(process.execPath, ["--test"], { cwd: shop })).stdout).toMatch(/pass 6$/m);
    expect(git(shop, "show", "main:src/cart.js")).toContain("line.quantity ?? 1");
  },
  300_000,
);

test.skipIf(long.absent)(
  `--live works on the user's own providers ${long.note}`,
  async () => {
    await using provider = await startProvider({ key: "dummy-own-key", reply: playModels });
    const own = writeFiles(scratchFolder(), {
      "nightloom.yaml": `sandbox: auto\nproviders: { own: { baseUrl: "${provider.url}", apiKeyEnv: OWN_KEY } }\nmodels: { "own/*": { price: { input: 1, output: 1 } } }`,
      "pool.txt": "own/one 4\nown/two 4\nown/three 4\n",
    });
    const { exitCode, all } = await start(["--live", "--config", join(own, "nightloom.yaml")], {
      OWN_KEY: "dummy-own-key",
    });
    expect(exitCode, all).toBe(0);
    expect(all).not.toMatch(/scripted/);
    expect(provider.billed.output).toBeGreaterThan(0);
  },
  300_000,
);

test("--live with no key says which to set", async () => {
  expect(await start(["--live"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("ANTHROPIC_API_KEY"),
  });
});
