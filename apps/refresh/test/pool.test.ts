import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openStore } from "@nightloom/store";
import { peer, type Reply, runBin, scratchFolder, startProvider, writeFiles } from "@nightloom/testkit";
import { describe, expect, it, onTestFinished, vi } from "vitest";

const TOOL_CALL: Reply = { toolCalls: [{ name: "read_file", input: {} }] };

async function setUp(text?: string) {
  const replies: Record<string, Reply> = {};
  const provider = await startProvider({
    models: ["large", "small"],
    reply: ({ model }) => replies[model] ?? TOOL_CALL,
  });
  onTestFinished(() => provider.close());
  const cwd = writeFiles(join(scratchFolder(), "my 100% folder"), {
    "nightloom.yaml": `stateDir: state\nproviders:\n  acme: { baseUrl: "${provider.url}" }\n`,
    ...(text !== undefined && { "pool.txt": text }),
  });
  const pool = (...args: string[]) => runBin("pool", args, { cwd });
  return { provider, replies, cwd, pool, read: () => readFileSync(join(cwd, "pool.txt"), "utf8") };
}

it("shows a first pool as a diff, writes it, and then shows what a scan benched", async () => {
  const { pool, cwd, replies, read } = await setUp();
  const dry = await pool("refresh", "--print");
  expect(dry.stdout).toContain("+acme/large 2 ceil:4");
  expect(readdirSync(cwd)).toEqual(["nightloom.yaml", "state"]);
  const store = await openStore({ stateDir: join(cwd, "state"), readOnly: true });
  expect(await store.spend.inLastDay().finally(store.close)).toBeGreaterThan(0);

  const first = await pool("refresh");
  expect(first).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/the probes cost \$0\.\d+/) });
  const written = read();
  replies.small = { status: 402, message: "No credit \u001b[31mleft" };
  const second = await pool("refresh", "--json");
  expect(JSON.parse(second.stdout)).toMatchObject({ failing: ["acme/small"], added: [], removed: [] });
  expect(read().slice(22)).toBe(written.slice(22));

  const { stdout } = await pool("status");
  expect(stdout).toMatch(/acme\/large +ready +0\/4 +[\d.]+ m?s +unknown/);
  expect(stdout).toMatch(/acme\/small +benched .*\(in 6\.0 h\).*quota: No credit left/);
});

it("shows, benches, picks and unbenches with only a pool file", async () => {
  const cwd = writeFiles(scratchFolder(), { "pool.txt": "ollama/qwen3:8b\n" });
  const env = { HOME: scratchFolder() };
  const pool = (...args: string[]) => runBin("pool", args, { cwd, env });
  await pool("bench", "ollama/qwen3:8b", "--for", "2h");
  const [status, none] = await Promise.all([pool("status", "--json"), pool("pick")]);
  const [slot] = JSON.parse(status.stdout).slots;
  expect(slot).toMatchObject({ model: "ollama/qwen3:8b", state: "benched" });
  expect(Date.parse(slot.until)).toBeCloseTo(Date.now() + 7_200_000, -5.5);
  expect(none).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("the first is back") });
  await pool("unbench", "pool");
  expect(await pool("pick")).toMatchObject({ exitCode: 0, stdout: "ollama/qwen3:8b" });
});

it("shows and picks as the gateway would where a key is missing or a prompt would be cut", async () => {
  const baseUrl = "http://127.0.0.1:9/v1";
  const cwd = writeFiles(scratchFolder(), {
    "pool.txt": "locked/large\nollama/qwen3:8b\nacme/large\nacme/small\n",
    "nightloom.yaml": JSON.stringify({
      stateDir: "state",
      providers: { locked: { baseUrl, apiKeyEnv: "LOCKED_KEY" }, ollama: { baseUrl }, acme: { baseUrl } },
      models: { "acme/large": { context: 9000 }, "acme/small": { context: 8000 } },
    }),
  });
  const pool = (...args: string[]) => runBin("pool", args, { cwd });
  const [status, picked] = await Promise.all([pool("status", "--json"), pool("pick", "--tokens", "4000")]);
  expect(JSON.parse(status.stdout).slots[0]).toMatchObject({
    state: "benched",
    reason: "LOCKED_KEY is not set",
  });
  expect(picked.stdout).toBe("acme/large");
});

it("agrees with a running gateway on cooldowns, benches and a refreshed pool", async () => {
  const { pool, replies, cwd } = await setUp("acme/old\n");
  const serving = runBin("pool", ["serve", "--port", "0"], {
    cwd,
    env: { NIGHTLOOM_GATEWAY_TOKEN: "token" },
  });
  onTestFinished(() => void serving.kill("SIGKILL"));
  const [line] = await once(serving.stdout, "data");
  const servedBy = async () => {
    const reply = await fetch(`${/http\S+/.exec(line)?.[0]}/v1/chat/completions`, {
      method: "POST",
      headers: { authorization: "Bearer token" },
      body: JSON.stringify({ model: "pool", messages: [{ role: "user", content: `${Math.random()}` }] }),
    });
    return reply.headers.get("x-nightloom-model");
  };
  await pool("refresh");
  replies.old = { status: 429, headers: { "retry-after": "900" } };
  // The gateway looks at the pool file ten times a second.
  const next = await vi.waitUntil(servedBy, 60_000);
  await pool("bench", `${next}`);
  const { slots } = JSON.parse((await pool("status", "--json")).stdout);
  expect(slots.map(({ state }: { state: string }) => state)).toEqual(["cooling", "benched", "ready"]);
  await vi.waitFor(async () => expect(await servedBy()).toBe(slots[2].model), 60_000);
});

it("exits 2 on a mistake in the pool, with its line and before any probe", async () => {
  const { pool, provider } = await setUp("acme/large\nacme/small ceil:x\n");
  expect(await pool("refresh")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/pool.txt:2: .*write ceil:8$/),
  });
  expect(provider.requests).toEqual([]);
});

it("fails, and keeps the pool, when no model answers", async () => {
  const { pool, replies, read } = await setUp("acme/large\n");
  replies.large = replies.small = { status: 401 };
  expect(await pool("refresh")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("no model answered"),
  });
  expect(read()).toBe("acme/large\n");
});

it("keeps its lock while frozen, and loses it when killed", async () => {
  const { pool, provider, replies, cwd } = await setUp("");
  replies.large = { fault: "silence" };
  const first = pool("refresh", "--timeout", "600");
  onTestFinished(() => void first.kill("SIGKILL"));
  await vi.waitFor(() => expect(provider.requests.length).toBeGreaterThan(0), 60_000);
  first.kill("SIGSTOP");
  expect(await pool("refresh", "--config", "nightloom.yaml")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("another refresh"),
  });
  first.kill("SIGKILL");
  await first;
  delete replies.large;
  expect((await pool("refresh")).exitCode).toBe(0);
  expect(readdirSync(cwd).sort()).toEqual(["nightloom.yaml", "pool.txt", "state"]);
});

it("stops a watch in mid-scan at a signal, with the pool as it was", async () => {
  const { pool, provider, replies, read } = await setUp("acme/large\n");
  replies.large = { fault: "silence" };
  const watching = pool("refresh", "--watch", "--timeout", "600");
  await vi.waitFor(() => expect(provider.requests).toHaveLength(2), 60_000);
  watching.kill("SIGINT");
  expect([(await watching).exitCode, read()]).toEqual([130, "acme/large\n"]);
});

const analyze = peer("systemd-analyze");

describe.skipIf(analyze.absent)(`--install-timer ${analyze.note}`, () => {
  it("writes units that systemd accepts and that hold no key, and starts the timer", async () => {
    const { cwd } = await setUp("");
    const HOME = writeFiles(scratchFolder(), { "bin/systemctl": '#!/bin/sh\necho "$@" >> "$HOME/calls"\n' });
    chmodSync(join(HOME, "bin/systemctl"), 0o755);
    const env = { HOME, PATH: join(HOME, "bin"), OPENAI_API_KEY: "sk-secret" };
    const { stdout } = await runBin("pool", ["refresh", "--install-timer", "--max", "9", "--json"], {
      cwd,
      env,
    });
    const { files } = JSON.parse(stdout);

    const verified = spawnSync(analyze.path, ["verify", ...files], { encoding: "utf8", env: { HOME } });
    expect(verified).toMatchObject({ status: 0, stderr: "" });
    const service = readFileSync(files[0], "utf8");
    expect(service).toMatch(/"refresh" "--if-due" "--config" ".*" "--max" "9"/);
    expect(service).not.toContain("sk-secret");
    expect(readFileSync(join(HOME, "calls"), "utf8")).toMatch(/enable --now nightloom-pool-\w+\.timer/);
  });
});
