import { createRequire } from "node:module";
import type { ModelPrice } from "@pydantic/genai-prices";
import type { ThinkingLevel } from "../protocols/types.ts";
import { type PiModel, piModel, piModelAtVendor } from "./pi-catalogue.ts";
import type { PriceSettings } from "./price.ts";
import type { Provider } from "./providers.ts";

const require = createRequire(import.meta.url);

/** One source's price for a model. It can rise with the prompt's size and vary with the hour. */
export type Quote = (promptTokens: number, now: number) => PriceSettings;

/** What the catalogues know of a model. */
type Entry = {
  context: number | undefined;
  reasoning: boolean | undefined;
  levels: ThinkingLevel[] | undefined;
  quotes: Quote[];
};

/** Looks a model up in genai-prices and in pi's catalogue: at its provider, or else at its own vendor. */
export function lookUp(id: string, provider: Provider | undefined): Entry {
  // A local server's context is its own setting, whatever the weights could take.
  if (provider?.local) return { context: undefined, reasoning: undefined, levels: undefined, quotes: [] };
  const name = id.split("/").at(-1) ?? id;
  const served = provider?.priceId ? genaiModel(id, provider.priceId) : undefined;
  const piServed = provider && piModel(provider.name, id);
  const atVendor = served?.quote ? undefined : genaiModel(name, undefined);
  const piAtVendor = piModelAtVendor(name);

  const own = [served?.quote, piQuote(piServed)].filter((quote) => quote !== undefined);
  const vendors = [atVendor?.quote, piQuote(piAtVendor)].filter((quote) => quote !== undefined);
  const pi = piServed ?? piAtVendor;
  return {
    context: (served ?? atVendor)?.context ?? pi?.context,
    reasoning: pi?.reasoning,
    levels: pi?.levels,
    quotes: own.length > 0 ? own : vendors,
  };
}

function genaiModel(id: string, providerId: string | undefined) {
  // It is a megabyte, which a command that prices nothing should not load.
  const { calcPrice }: typeof import("@pydantic/genai-prices") = require("@pydantic/genai-prices");
  const found = calcPrice({}, id, { providerId });
  if (!found) return undefined;
  const context = found.model.context_window ?? undefined;
  // It leaves a price empty both where it is zero and where it is unknown.
  const isPriced = found.model_price.input_mtok !== undefined || (providerId && id.endsWith(":free"));
  if (!isPriced) return { context };
  const varies = Array.isArray(found.model.prices);
  const priceAt = (now: number) =>
    (varies ? calcPrice({}, id, { provider: found.provider, timestamp: new Date(now) }) : null) ?? found;
  const quote: Quote = (promptTokens, now) => genaiRates(priceAt(now).model_price, promptTokens);
  return { context, quote };
}

function genaiRates(price: ModelPrice, promptTokens: number): PriceSettings {
  const rate = (key: string): number | undefined => {
    const value = price[key];
    if (typeof value !== "object") return value;
    return value.tiers.findLast((tier) => promptTokens > tier.start)?.price ?? value.base;
  };
  return {
    input: rate("input_mtok") ?? 0,
    cachedInput: rate("cache_read_mtok"),
    cacheWrite: rate("cache_write_mtok"),
    hourCacheWrite: rate("cache_write_1h_mtok"),
    output: rate("output_mtok") ?? 0,
    reasoning: rate("output_reasoning_mtok"),
  };
}

function piQuote(model: PiModel | undefined): Quote | undefined {
  if (!model?.price) return undefined;
  const { price, above = [] } = model;
  return (promptTokens) => {
    const [, input, output, cachedInput, cacheWrite] = above.findLast(([from]) => promptTokens > from) ?? [
      0,
      ...price,
    ];
    return { input, output, cachedInput: cachedInput || undefined, cacheWrite: cacheWrite || undefined };
  };
}
