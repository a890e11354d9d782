import { matchesModel, splitModel } from "@nightloom/pool-core";
import type { ThinkingLevel } from "../protocols/types.ts";
import { lookUp, type Quote } from "./catalogue.ts";
import { familyOf } from "./family.ts";
import { knownImages, knownLimits } from "./known-limits.ts";
import {
  CAUTIOUS_PRICE,
  completeRates,
  highest,
  type Price,
  type PriceSettings,
  type Rates,
} from "./price.ts";
import type { Provider } from "./providers.ts";

/** A model's entry in the configuration. Each part wins over the catalogue. */
export type ModelSettings = {
  family?: string;
  price?: PriceSettings;
  context?: number;
  maxOutput?: number;
  reasoning?: boolean;
  images?: boolean;
};

/** What is known of a model. A part that is left out is unknown. */
export type ModelFacts = {
  /** Who trained it, whoever serves it. */
  family: string;
  price: Price;
  context?: number;
  maxOutput?: number;
  reasoning?: boolean;
  images?: boolean;
};

/** A model's facts, with its rates for a prompt of a given size at a given time. */
export type PricedModel = ModelFacts & {
  rates(promptTokens: number, now: number): Rates;
  /** The levels of thinking that it accepts. */
  levels?: readonly ThinkingLevel[] | undefined;
};

/** The prices in providers' own lists of models, by `provider/model` in lower case. */
export type ListedPrices = Readonly<Record<string, PriceSettings>>;

/** What the configuration and the providers say. */
export type Sources = {
  providers: ReadonlyMap<string, Provider>;
  models?: Readonly<Record<string, ModelSettings>>;
  listed?: ListedPrices | undefined;
};

/** Gathers the facts of `provider/model` from the configuration and the catalogue. */
export function modelFacts(model: string, { providers, models = {}, listed }: Sources): PricedModel {
  const { provider: name, id } = splitModel(model);
  const provider = providers.get(name.toLowerCase());
  const settings = settingsOf(model, models);
  const catalogued = lookUp(id, provider);
  const known = knownLimits(id);
  const { source, rates } = choosePrice(
    settings.price,
    provider,
    listed?.[model.toLowerCase()],
    catalogued.quotes,
  );
  return {
    family: settings.family?.toLowerCase() ?? familyOf(model),
    price: { ...rates(0, Date.now()), source },
    rates,
    context: settings.context ?? catalogued.context ?? (provider?.local ? undefined : known.context),
    maxOutput: settings.maxOutput ?? known.maxOutput,
    reasoning: settings.reasoning ?? known.reasoning ?? catalogued.reasoning,
    levels: catalogued.levels,
    images: settings.images ?? knownImages(id),
  };
}

/** Merges the entries that name a model; its own entry wins over those with a wildcard. */
function settingsOf(model: string, models: Readonly<Record<string, ModelSettings>>): ModelSettings {
  const matching = Object.keys(models).filter((pattern) => matchesModel(pattern, model));
  matching.sort((a, b) => Number(b.includes("*")) - Number(a.includes("*")));
  return Object.assign({}, ...matching.map((pattern) => models[pattern]));
}

function choosePrice(
  configured: PriceSettings | undefined,
  provider: Provider | undefined,
  listed: PriceSettings | undefined,
  catalogued: Quote[],
): { source: Price["source"]; rates: PricedModel["rates"] } {
  const flat = (source: Price["source"], price: PriceSettings) => {
    const rates = completeRates(price);
    return { source, rates: () => rates };
  };
  if (configured) return flat("configured", configured);
  if (provider?.local) return flat("local", { input: 0, output: 0 });
  const quotes = listed ? [...catalogued, () => listed] : catalogued;
  if (quotes.length === 0) return flat("unknown", CAUTIOUS_PRICE);
  return {
    source: catalogued.length > 0 ? "catalogue" : "listed",
    rates: (promptTokens, now) => completeRates(highest(quotes.map((quote) => quote(promptTokens, now)))),
  };
}
