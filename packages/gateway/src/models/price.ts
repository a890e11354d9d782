import type { Tokens } from "../protocols/token-counts.ts";

/** US$ per million tokens. `reasoning` is that of output unless a vendor says otherwise. */
export type Rates = {
  input: number;
  cachedInput: number;
  cacheWrite: number;
  hourCacheWrite: number;
  output: number;
  reasoning: number;
};

/** A price as a user writes it. */
export type PriceSettings = Pick<Rates, "input" | "output"> & Partial<Rates>;

/** A model's rates for a short prompt, and where they come from. */
export type Price = Rates & { source: "configured" | "listed" | "catalogue" | "local" | "unknown" };

/** What a model of unknown price is charged: more than all but a few models cost. */
export const CAUTIOUS_PRICE: PriceSettings = { input: 10, output: 50 };

/** Fills in what a price leaves out. No discount is assumed, and a one-hour write costs what Anthropic asks. */
export function completeRates(price: PriceSettings): Rates {
  const { input, output, cachedInput, cacheWrite = input, hourCacheWrite, reasoning } = price;
  return {
    input,
    cachedInput: cachedInput ?? input,
    cacheWrite,
    hourCacheWrite: hourCacheWrite ?? Math.max(cacheWrite, 2 * input),
    output,
    reasoning: reasoning ?? output,
  };
}

/** The highest that any of these prices states, for each kind of token. */
export function highest(prices: readonly PriceSettings[]): PriceSettings {
  const most = (kind: keyof Rates): number | undefined => {
    const stated = prices.flatMap((price) => price[kind] ?? []);
    return stated.length > 0 ? Math.max(...stated) : undefined;
  };
  const [input = 0, output = 0] = [most("input"), most("output")];
  const atLeast = (floor: number, rate: number | undefined) => rate && Math.max(floor, rate);
  return {
    input,
    output,
    cachedInput: most("cachedInput"),
    cacheWrite: atLeast(input, most("cacheWrite")),
    hourCacheWrite: atLeast(input, most("hourCacheWrite")),
    reasoning: atLeast(output, most("reasoning")),
  };
}

/** What tokens cost, in US$. */
export function costOf(tokens: Tokens, rates: Rates): number {
  const reasoning = Math.min(tokens.reasoning, tokens.output);
  const forAnHour = Math.min(tokens.hourCacheWrite ?? 0, tokens.cacheWrite);
  const millionths =
    tokens.input * rates.input +
    tokens.cachedInput * rates.cachedInput +
    (tokens.cacheWrite - forAnHour) * rates.cacheWrite +
    forAnHour * rates.hourCacheWrite +
    (tokens.output - reasoning) * rates.output +
    reasoning * rates.reasoning;
  return millionths / 1e6;
}
