import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parsePool, slotState } from "@nightloom/pool-core";
import { openStore } from "@nightloom/store";
import {
  type ProviderOptions,
  type Reply,
  scratchFolder,
  startProvider,
  writeFiles,
} from "@nightloom/testkit";
import { onTestFinished } from "vitest";
import type { PoolConfig, Setting } from "../src/index.ts";

export const TOOL_CALL: Reply = { toolCalls: [{ name: "read_file", input: { path: "README.md" } }] };

/** A provider whose models all make the tool call, but for those that `replies` names. */
export async function provider(options: ProviderOptions = {}) {
  const replies: Record<string, Reply> = {};
  const started = await startProvider({ reply: ({ model }) => replies[model] ?? TOOL_CALL, ...options });
  onTestFinished(() => started.close());
  return { ...started, replies, probed: () => started.requests.map(({ model }) => model).sort() };
}

/** A pool file, a store whose clock a test can move, and a configuration of these providers alone. */
export async function setUp(
  text: string,
  providers: Record<string, { url: string }>,
  extra: Partial<PoolConfig> = {},
) {
  const folder = writeFiles(scratchFolder(), { "pool.txt": text });
  const config: PoolConfig = {
    pool: join(folder, "pool.txt"),
    stateDir: join(folder, "state"),
    providers: Object.fromEntries(
      Object.entries(providers).map(([name, { url }]) => [name, { baseUrl: url }]),
    ),
    models: { "*": { price: { input: 1, output: 2 } } },
    tiers: [],
    council: {},
    repos: [],
    limits: { dailySpend: 25 },
    refresh: { max: 50, maxCost: 1 },
    ...extra,
  };
  const time = { ahead: 0 };
  const store = await openStore({ stateDir: config.stateDir, clock: () => Date.now() + time.ahead });
  onTestFinished(() => store.close());
  const setting: Setting = { config, env: {}, store };
  const read = () => readFileSync(config.pool, "utf8");
  const state = async (model: string) => slotState({ model }, await store.health.read(), await store.now());
  const models = () =>
    parsePool(read())
      .slots.map(({ model }) => model)
      .sort();
  return { setting, config, folder, store, time, read, state, models };
}
