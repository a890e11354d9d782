import { healthFor, type ModelFacts, type modelFacts, resolveProviders } from "@nightloom/gateway";
import { type Health, type ScanResult, splitThinking, type Tier } from "@nightloom/pool-core";
import type { Store } from "@nightloom/store";

type Seat = { model: string; fallback?: readonly string[] | undefined };
type Council = { seats?: readonly Seat[] | undefined; chair?: string | undefined };

/** The part of the configuration that bears on the pool. */
export type PoolConfig = {
  /** The pool file. */
  pool: string;
  stateDir: string;
  providers?: Parameters<typeof resolveProviders>[0];
  models?: Parameters<typeof modelFacts>[1]["models"];
  tiers: readonly Tier[];
  council: Council;
  repos: readonly { name?: string; council: Council; providers?: readonly string[] | undefined }[];
  limits: { dailySpend: number };
  refresh: { size?: number | undefined; max: number; maxPrice?: number | undefined; maxCost: number };
};

/** Where a refresh works. Keys are read from `env`. */
export type Setting = {
  config: PoolConfig;
  env: Readonly<Record<string, string | undefined>>;
  store: Store;
};

/** The cooldowns and benches that hold for the keys and addresses that are set now. */
export async function readHealth({ config, env, store }: Setting): Promise<Health> {
  return healthFor(resolveProviders(config.providers, env), await store.health.read());
}

/** The selectors of every council's seats and chair. */
export function councilSelectors({ council, repos }: PoolConfig): string[] {
  return [council, ...repos.map((repo) => repo.council)].flatMap(({ seats = [], chair }) => [
    ...seats.flatMap(({ model, fallback = [] }) => [model, ...fallback]),
    ...(chair ? [chair] : []),
  ]);
}

/** The models that the configuration names. Roles name tiers, so the tiers cover them. */
export function namedModels(config: PoolConfig): string[] {
  const seated = councilSelectors(config).flatMap((selector) => [selector, splitThinking(selector).name]);
  const names = [...config.tiers.flatMap((tier) => tier.models), ...seated];
  return [...new Set(names.filter((name) => name.includes("/")))];
}

/** The cautious rate that stands in for an unknown price is no fact about the model. */
export function knownPrice({ price }: ModelFacts): ScanResult["price"] {
  return price.source === "unknown" ? undefined : { input: price.input, output: price.output };
}

/** An error that the user can mend by changing input. */
export function badInput(message: string): Error {
  return Object.assign(new Error(message), { badInput: true });
}
