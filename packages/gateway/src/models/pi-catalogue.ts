// Facts from the catalogue of pi (@earendil-works/pi-ai, MIT). That package brings every vendor's SDK with it,
// so scripts/write-pi-catalogue.ts copies the few facts that are needed.
import type { Api, ThinkingLevel } from "../protocols/types.ts";
import catalogue from "./pi-catalogue.json" with { type: "json" };

/** US$ for a million tokens. A cache rate of 0 is one that is not stated. */
export type PiRates = [input: number, output: number, cachedInput: number, cacheWrite: number];

export type PiModel = {
  price?: PiRates;
  /** Dearer rates for a prompt of more than so many tokens, in rising order. */
  above?: [tokens: number, ...PiRates][];
  context: number;
  reasoning: boolean;
  /** The levels of thinking that it accepts, where they are known. */
  levels?: ThinkingLevel[];
  /** Given where its provider has several. */
  api?: Api | "google";
};

const MODELS = catalogue as unknown as Record<string, PiModel>;
const VENDORS = ["anthropic", "openai", "google", "xai", "deepseek", "mistral"];

/** A model at one of the built-in providers. */
export function piModel(provider: string, id: string): PiModel | undefined {
  return MODELS[`${provider}/${id}`.toLowerCase()];
}

/** The model that its own vendor serves under this name. */
export function piModelAtVendor(name: string): PiModel | undefined {
  return VENDORS.map((vendor) => piModel(vendor, name)).find(Boolean);
}
