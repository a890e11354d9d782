import type { Diagnosis } from "@nightloom/format";
import {
  type ListedPrices,
  listModels,
  modelFacts,
  type Provider,
  providerProblem,
  resolveProviders,
} from "@nightloom/gateway";
import { parsePool, resolveSelector, type Slot, splitModel } from "@nightloom/pool-core";
import { readPoolText } from "./pool-file.ts";
import { councilSelectors, type PoolConfig, type Setting } from "./setting.ts";

const TIMEOUT_MS = 10_000;

/** Checks the pool file, each provider's key and its models, and the tiers. It only reads catalogues, which is free. */
export async function diagnosePool(
  { config, env }: Pick<Setting, "config" | "env">,
  text: string = readPoolText(config.pool),
): Promise<Diagnosis[]> {
  const { slots, problems } = parsePool(text);
  const providers = resolveProviders(config.providers, env);
  const byProvider = Map.groupBy(slots, ({ model }) => splitModel(model).provider.toLowerCase());
  const listed: Record<string, ListedPrices[string]> = {};
  const reached = await Promise.all(
    [...byProvider].map(([name, own]) => checkProvider(name, providers.get(name), own, listed)),
  );
  const unpriced = slots.filter(
    ({ model }) => modelFacts(model, { providers, models: config.models, listed }).price.source === "unknown",
  );

  const checks = problems.map(({ line, message }) =>
    check("pool", "fail", `${config.pool}:${line}: ${message}`, "Mend that line."),
  );
  if (slots.length === 0)
    checks.push(
      check("pool", "fail", `${config.pool} has no slot`, "Set a provider's key and run pool refresh."),
    );
  if (checks.length === 0) checks.push(check("pool", "ok", `slots in ${config.pool}: ${slots.length}`));
  checks.push(...reached, ...checkSelectors(config, slots), ...checkRestrictions(config, byProvider));
  if (unpriced.length > 0) {
    const detail = `charged at a cautious rate, because the price is unknown: ${names(unpriced)}`;
    checks.push(check("prices", "warn", detail, "Give each a price under models in nightloom.yaml."));
  }
  return checks;
}

/** Adds the prices that the provider lists to `prices`. */
async function checkProvider(
  name: string,
  provider: Provider | undefined,
  slots: Slot[],
  prices: Record<string, ListedPrices[string]>,
): Promise<Diagnosis> {
  const title = `provider ${name}`;
  const bad = slots.every((slot) => slot.fallback) ? "warn" : "fail";
  const problem = providerProblem(name, provider);
  if (!provider || problem)
    return check(title, bad, `${problem}`, "Set it up, or remove its slots from the pool.");

  const listing = await listModels(provider, { timeoutMs: TIMEOUT_MS });
  if (listing.kind === "failed") {
    const { kind } = listing.failure;
    if (kind === "auth") {
      const remedy = provider.apiKeyEnv
        ? `Put a valid key in ${provider.apiKeyEnv}.`
        : `Check the key under providers.${name}.`;
      return check(title, bad, `access is refused: ${listing.detail}`, remedy);
    }
    const remedy = `Check that ${provider.baseUrl} is right and up; pool refresh --canary tries its models.`;
    return check(
      title,
      kind === "server" ? bad : "warn",
      `cannot list its models: ${listing.detail}`,
      remedy,
    );
  }
  if (provider.unlisted) return check(title, "ok", "lists no models; pool refresh --canary tries them");
  for (const { id, price } of listing.models) if (price) prices[`${name}/${id}`.toLowerCase()] = price;
  // Ollama lists a model that has no tag as NAME:latest.
  const listed = new Set(listing.models.flatMap(({ id }) => [id, id.replace(/:latest$/, "")]));
  const missing = slots.filter(({ model }) => !listed.has(splitModel(model).id));
  if (missing.length === 0) return check(title, "ok", `answers, and lists ${names(slots)}`);
  return check(title, "warn", `does not list ${names(missing)}`, "Check the spelling, or run pool refresh.");
}

function checkSelectors(config: PoolConfig, slots: Slot[]): Diagnosis[] {
  const { tiers } = config;
  return [...new Set([...tiers.map(({ name }) => `@${name}`), ...councilSelectors(config)])].flatMap(
    (selector) => {
      const selection = resolveSelector(selector, { slots, tiers });
      if (selection.kind === "slots") return [];
      return check(
        `selector ${selector}`,
        "fail",
        selection.message,
        "Run pool refresh, or change nightloom.yaml.",
      );
    },
  );
}

function checkRestrictions({ repos }: PoolConfig, byProvider: Map<string, Slot[]>): Diagnosis[] {
  return repos.flatMap(({ name, providers }) => {
    if (!providers || providers.some((provider) => byProvider.has(provider.toLowerCase()))) return [];
    const detail = `only ${providers.join(", ")} may see its code, and the pool has no such slot`;
    return check(`providers of ${name}`, "fail", detail, "Add a slot, or widen the repository's providers.");
  });
}

function check(name: string, status: Diagnosis["status"], detail: string, remedy?: string): Diagnosis {
  return { name, status, detail, ...(remedy && { remedy }) };
}

function names(slots: Slot[]): string {
  return slots.map(({ model }) => model).join(", ");
}
