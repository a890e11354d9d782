import { calcPrice, type ModelPrice, type PriceCalculation } from "@pydantic/genai-prices";
import { completeRates, type Rates } from "./price.ts";
import type { Provider } from "./providers.ts";

/** What the catalogue knows of a model. Rates can rise with the prompt's size and vary with the hour. */
type Entry = {
  context: number | undefined;
  rates?: (promptTokens: number, now: number) => Rates;
};

/** Looks a model up at its provider, or else at the vendor whose name for it this is. */
export function lookUp(id: string, provider: Provider | undefined): Entry {
  const find = (name: string, providerId?: string, now?: number) =>
    calcPrice({}, name, { providerId, timestamp: now === undefined ? undefined : new Date(now) });
  const served = provider?.priceId ? find(id, provider.priceId) : null;
  // A local server's context is its own setting, whatever the weights could take.
  const found = served ?? (provider?.local ? null : find(id.split("/").at(-1) ?? id));
  if (!found) return { context: undefined };

  const context = found.model.context_window ?? undefined;
  if (!isPriced(found, id, served !== null)) return { context };
  const varies = Array.isArray(found.model.prices);
  const priceAt = (now: number) =>
    (varies ? calcPrice({}, id, { provider: found.provider, timestamp: new Date(now) }) : null) ?? found;
  return { context, rates: (promptTokens, now) => ratesOf(priceAt(now).model_price, promptTokens) };
}

/** The catalogue leaves a price empty both where it is zero and where it is unknown. */
function isPriced({ model_price: price }: PriceCalculation, id: string, served: boolean): boolean {
  return price.input_mtok !== undefined || (served && id.endsWith(":free"));
}

function ratesOf(price: ModelPrice, promptTokens: number): Rates {
  const rate = (key: string): number | undefined => {
    const value = price[key];
    if (typeof value !== "object") return value;
    return value.tiers.findLast((tier) => promptTokens > tier.start)?.price ?? value.base;
  };
  return completeRates({
    input: rate("input_mtok") ?? 0,
    cachedInput: rate("cache_read_mtok"),
    cacheWrite: rate("cache_write_mtok"),
    hourCacheWrite: rate("cache_write_1h_mtok"),
    output: rate("output_mtok") ?? 0,
    reasoning: rate("output_reasoning_mtok"),
  });
}
