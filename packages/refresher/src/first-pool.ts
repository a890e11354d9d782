import { BUILT_IN_PROVIDERS, resolveProviders } from "@nightloom/gateway";
import { newSlot, writePool } from "@nightloom/pool-core";
import { RANKING, RANKING_DATE, TIER_NAMES } from "./ranking.ts";
import type { Setting } from "./setting.ts";

const HEADER = `# One slot a line: provider/model [weight] [ceil:N] [c:N] [tpm:N] [b:NAME]
# "pool refresh" keeps this file true, and keeps your comments.
`;

/** A start for a new installation. With no key set, it has no slot, tier or role. */
export type FirstPool = {
  /** The text of `pool.txt`. */
  text: string;
  /** Weakest first, and none empty. */
  tiers: { name: string; models: string[] }[];
  roles?: { builder: { start: string; upTo: string; floor: string }; reviewer: string; chair: string };
  /** The providers whose key is set. */
  providers: string[];
  /** Every variable that a key is looked for in. */
  keyVariables: string[];
  /** The date of the ranking that the tiers come from. */
  rankedOn: string;
};

/** Makes a first pool and its tiers from the keys that are set and the shipped ranking. It contacts nobody. */
export function firstPool(env: Setting["env"]): FirstPool {
  const providers = [...resolveProviders(undefined, env).values()]
    .filter(({ key }) => key)
    .map(({ name }) => name);
  const tiers = TIER_NAMES.map((name) => ({
    name,
    models: RANKING.filter(({ tier }) => tier === name)
      .flatMap(({ at }) => Object.entries(at))
      .filter(([provider]) => providers.includes(provider))
      .map(([provider, id]) => `${provider}/${id}`),
  })).filter(({ models }) => models.length > 0);

  // A fast model builds only where there is nothing else, or where the user says so.
  const start = (tiers.find(({ name }) => name !== "fast") ?? tiers[0])?.name;
  const top = tiers.at(-1)?.name;
  const inFileOrder = [
    ...tiers.filter(({ name }) => name !== "fast"),
    ...tiers.filter(({ name }) => name === "fast"),
  ];
  return {
    text: writePool(
      HEADER,
      inFileOrder.flatMap(({ models }) => models.map((model) => newSlot({ model }))),
    ),
    tiers,
    ...(start &&
      top && { roles: { builder: { start, upTo: top, floor: start }, reviewer: start, chair: top } }),
    providers,
    keyVariables: Object.values(BUILT_IN_PROVIDERS).flatMap(({ apiKeyEnv }) => apiKeyEnv ?? []),
    rankedOn: RANKING_DATE,
  };
}
