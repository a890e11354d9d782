import { join } from "node:path";
import { applyChanges, type HealthRecord, parsePool } from "@nightloom/pool-core";
import { openStore, type Store } from "@nightloom/store";
import { type Provider, type ProviderOptions, scratchFolder, startProvider } from "@nightloom/testkit";
import { onTestFinished } from "vitest";
import { createGateway, type GatewayOptions, resolveProviders } from "../../src/index.ts";

import type { Api } from "../../src/protocols/index.ts";

export const TOKEN = "the-owners-token";

export const APIS: Api[] = ["openai", "anthropic", "responses"];

let shared: { home: string | undefined; store: Store } | undefined;

/** Opening a store takes longer than most of these tests, so a file's tests share one, though not their cooldowns. */
async function storeOfThisFile(): Promise<Store> {
  const home = process.env.HOME;
  if (shared && shared.home === home) return shared.store;
  await shared?.store.close();
  shared = { home, store: await openStore({ stateDir: join(scratchFolder(), "state") }) };
  return shared.store;
}

/** With `url`, the slot is served from there and not by its scripted provider. */
export type Serving = ProviderOptions & { api?: Api; url?: string };

/** A real gateway whose pool has these slots, in order, each at a scripted provider of its own. */
export async function startVendors(
  servings: Record<string, Serving>,
  options: Partial<GatewayOptions> & { hold?: boolean } = {},
) {
  const entries = Object.entries(servings);
  const providers = await Promise.all(
    entries.map(([, serving]) => startProvider({ key: "dummy-key", ...serving })),
  );
  const configured = entries.map(([slot, { api = "openai", url }], at) => [
    slot.split("/")[0],
    { api, baseUrl: url ?? providers[at]?.url, apiKeyEnv: "KEY" },
  ]);
  const health = new Map<string, HealthRecord>();
  const { slots } = parsePool(Object.keys(servings).join("\n"));
  const warnings: string[] = [];
  const gateway = createGateway({
    providers: resolveProviders(Object.fromEntries(configured), { KEY: "dummy-key" }),
    pool: () => slots,
    health: { read: async () => new Map(health), change: async (changes) => applyChanges(health, changes) },
    spend: (await storeOfThisFile()).spend,
    onEvent: ({ kind, message }) => kind === "degraded" && warnings.push(message),
    ...options,
    patience: { queue: 0, ...options.patience },
  });
  const { url } = await gateway.listen({ token: TOKEN, hold: options.hold });
  onTestFinished(async () => {
    await gateway.close();
    await Promise.all(providers.map((provider) => provider.close()));
  });
  const [first, second] = providers as [Provider, Provider];
  return { gateway, url, first, second, warnings };
}
