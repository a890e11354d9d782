import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createNight, DUMMY_KEY, git, startProvider, writeFiles } from "@nightloom/testkit";
import { expect, test, vi } from "vitest";

test("passes a sound installation beside its daemon, and spends nothing", async () => {
  await using night = await createNight({
    issues: {},
    repo: {
      before: ["echo up >> services"],
      setup: ["echo made > made.txt"],
      checks: ["cat made.txt README.md > $SHARED/seen"],
      after: ["echo down >> services; cp services $SHARED"],
    },
  });
  await using _ = night.daemon();
  await vi.waitFor(() => expect(existsSync(join(night.stateDir, "trace.db"))).toBe(true), {
    timeout: 100_000,
  });

  const { exitCode, stdout } = await night.conductor("doctor");
  expect(stdout).toContain(" 0 failed.");
  expect(exitCode).toBe(0);
  expect([night.readShared("seen"), night.readShared("services")]).toEqual(["made\n# Shop\n", "up\ndown\n"]);
  expect(night.provider.requests).toEqual([]);
  expect(readdirSync(night.stateDir).filter((name) => name.startsWith("scratch"))).toEqual([]);

  // It leaves alone the services that a run is using.
  writeFiles(night.stateDir, { "runs/shop-1/services": "shop" });
  expect((await night.conductor("doctor")).stdout).toContain("a run is using the services");
  expect(night.readShared("services")).toBe("up\ndown\n");
});

test("names every mistake at once, each with its way out, and shows no key", async () => {
  await using lister = await startProvider({ models: ["small"], reply: () => "Hello" });
  await using night = await createNight({
    pool: "acme/alpha\nkeyless/alpha\nlister/smal\n",
    env: { ACME_KEY: "wrong-provider-key-0123456789", SECRET: DUMMY_KEY },
  });
  git(night.folder, "init", "--quiet", "empty");
  const providers = {
    acme: { baseUrl: night.provider.url, apiKeyEnv: "ACME_KEY" },
    keyless: { baseUrl: night.provider.url, apiKeyEnv: "KEYLESS_KEY" },
    lister: { baseUrl: lister.url },
    unused: { baseUrl: lister.url },
  };
  const repos = [
    { name: "hosted", forge: "gitea", url: `${new URL(lister.url).origin}/us/shop`, tokenEnv: "SHOP_TOKEN" },
    { name: "empty", url: "empty", providers: ["unused"] },
    {
      name: "unready",
      url: "shop",
      setup: "echo no $SECRET here; exit 7",
      checks: "true",
      passEnv: ["SECRET"],
    },
    { name: "red", url: "shop", checks: ["false", "true"], agent: { command: ["no-such-agent"] } },
  ];
  night.configure({ config: { providers, repos } });

  const { exitCode, stdout } = await night.conductor("doctor", "--json");
  const said = (status) =>
    JSON.parse(String(stdout))
      .checks.filter((check) => check.status === status)
      .map(({ repo, name, detail, output, remedy }) =>
        [repo, name, detail, output?.trim(), remedy].filter(Boolean).join(" | "),
      );
  expect(exitCode).toBe(1);
  expect(said("fail")).toEqual(
    [
      /^provider acme .*refused.*Put a valid key in ACME_KEY/,
      /^provider keyless .*KEYLESS_KEY/,
      /^providers of empty .*no such slot/,
      /^hosted \| forge .*SHOP_TOKEN is not set; put/,
      /^empty \| repository .*commit/,
      /^red \| agent .*no-such-agent/,
      /^unready \| setup .*exit code 7 \| no \S+ here \| Mend it/,
      /^red \| checks \| "false"/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(said("warn")).toContainEqual(expect.stringMatching(/does not list lister\/smal .*spelling/));
  expect(said("ok")).toContainEqual(expect.stringMatching(/^red \| checks \| "true"/));
  expect(stdout).not.toContain("provider-key");

  writeFiles(night.folder, { "nightloom.yaml": "limits:\n  worker: 2\n" });
  expect(await night.conductor("doctor")).toMatchObject({
    exitCode: 2,
    stdout: expect.stringMatching(/nightloom.yaml:2.*workers/),
  });
});
