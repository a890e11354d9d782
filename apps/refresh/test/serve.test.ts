import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { findRunningGateway } from "@nightloom/cli/installation";
import { openStore } from "@nightloom/store";
import { runBin, scratchFolder, startProvider, writeFiles } from "@nightloom/testkit";
import { expect, it, onTestFinished, vi } from "vitest";

const KEY = "sk-acme-0123456789abcdef";

function install(url, pool) {
  const config = `stateDir: state
providers: { acme: { baseUrl: "${url}", apiKeyEnv: ACME_KEY } }
models: { acme/*: { price: { input: 0, output: 1000 } } }
limits: { dailySpend: 0.1 }
`;
  return writeFiles(scratchFolder(), { "nightloom.yaml": config, "pool.txt": pool });
}

async function serve(cwd, env = {}) {
  const child = runBin("pool", ["serve", "--port", "0"], { cwd, env: { ACME_KEY: KEY, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  const { url, token } = findRunningGateway(join(cwd, "state"), env);
  const chat = () =>
    fetch(`${url}/v1/chat/completions`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify({ model: "pool", messages: [{ role: "user", content: "hi" }] }),
    });
  return { child, chat };
}

it("serves the pool with failover, and still knows the day's spend after it is killed", async () => {
  const reply = ({ model }) => (model === "one" ? { status: 429 } : { text: "ok", usage: { output: 100 } });
  await using provider = await startProvider({ key: KEY, reply });
  const cwd = install(provider.url, "acme/one\nacme/two\n");
  const state = join(cwd, "state");

  const first = await serve(cwd);
  expect(statSync(join(state, "gateway-token")).mode & 0o777).toBe(0o600);
  expect((await first.chat()).headers.get("x-nightloom-model")).toBe("acme/two");
  first.child.kill("SIGKILL");
  expect((await first.child).stderr).toContain("acme/one is cooling");
  expect(findRunningGateway(state, {})).toBeUndefined();

  const second = await serve(cwd, { NIGHTLOOM_GATEWAY_TOKEN: "from-the-environment" });
  expect((await second.chat()).status).toBe(402);
  second.child.kill("SIGTERM");
  expect((await second.child).exitCode).toBe(143);
  expect(findRunningGateway(state, {})).toBeUndefined();

  const written = readdirSync(state)
    .map((file) => readFileSync(join(state, file), "latin1"))
    .join();
  expect(written).not.toMatch(new RegExp(`${KEY}|from-the-environment`));
});

it("brings back a slot that failed in a refresh, as that refresh says it will", async () => {
  let reply = { status: 500 };
  await using provider = await startProvider({ key: KEY, models: ["one"], reply: () => reply });
  const cwd = install(provider.url, "acme/one\n");
  const config = readFileSync(join(cwd, "nightloom.yaml"), "utf8").replace("1000", "1");
  writeFiles(cwd, { "nightloom.yaml": config });
  const { stderr } = await runBin("pool", ["refresh"], { cwd, env: { ACME_KEY: KEY } });
  expect(stderr).toMatch(/"pool serve".* within 5 minutes/);

  const store = await openStore({ stateDir: join(cwd, "state") });
  const age = ({ bench }) => ({ bench: { ...bench, since: bench.since - 4 * 60_000 } });
  await store.health.change([{ key: "slot:acme/one", apply: age }]);
  await store.close();
  reply = "ok";
  const { chat } = await serve(cwd);
  await vi.waitFor(async () => expect((await chat()).status).toBe(200), 60_000);
});

it.each([
  ["acme/one ceil:x\n", /pool\.txt:1: /],
  ["# nothing yet\n", /pool\.txt: there is no slot/],
])("exits 2 on the pool %j", async (pool, message) => {
  const { exitCode, stderr } = await runBin("pool", ["serve", "--port", "0"], {
    cwd: install("http://127.0.0.1:1/v1", pool),
  });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});

it("names the line of a provider that has no address", async () => {
  const cwd = writeFiles(scratchFolder(), { "nightloom.yaml": "providers:\n  openai: {}\n  antropic: {}\n" });
  const { exitCode, stderr } = await runBin("pool", ["serve"], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/nightloom\.yaml:3.*baseUrl.*"anthropic"/)]);
});
