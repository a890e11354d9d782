import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createRepository, freePort, peer, scratchFolder } from "@nightloom/testkit";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { expectMainJob, nightWith } from "./main-job.ts";
import { copyCheckout, npm } from "./packages.ts";

const oldNode = peer("node-20");

describe.skipIf(oldNode.absent)(`installed from git, with npm on Node 20 ${oldNode.note}`, () => {
  const withoutOurTools = process.env.PATH.split(delimiter).filter(
    (folder) => !folder.includes("node_modules"),
  );
  const env = { PATH: [dirname(oldNode.path), ...withoutOurTools].join(delimiter) };
  let bins: string;
  let progress: string;
  beforeAll(async () => {
    const prefix = join(scratchFolder(), "my tools");
    const clone = createRepository(copyCheckout(), {});
    const flags = ["--global", "--prefix", prefix, "--install-links", "--foreground-scripts"];
    progress = (await npm(["install", ...flags, `git+${pathToFileURL(clone)}`], clone, env)).stderr;
    bins = join(prefix, "bin");
  });

  test("shows its progress", () => {
    expect(progress.match(/\[\d\/4\]/g)).toEqual(["[1/4]", "[2/4]", "[3/4]", "[4/4]"]);
  });

  test("the apps turn an issue into a reviewed branch with the default agent", async () => {
    await using night = await nightWith(bins, env);
    await expectMainJob(night);
  });

  test("a bin passes on the exit code of the newer Node", async () => {
    await using night = await nightWith(bins, env);
    expect(await night.run("pool", "--nonsense")).toMatchObject({ exitCode: 2 });
  });

  test.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ])("a bin passes on %s, and leaves nothing running", async (signal, exitCode) => {
    await using night = await nightWith(bins, env);
    const port = await freePort();
    const ask = () => fetch(`http://127.0.0.1:${port}/healthz`);
    const serving = night.run("pool", "serve", "--port", String(port));
    await vi.waitFor(ask, 60_000).finally(() => serving.kill(signal));
    expect(await serving).toMatchObject({ exitCode });
    await expect(ask()).rejects.toThrow();
  });
});
