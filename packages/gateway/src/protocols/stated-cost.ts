import { asNumber, asObject, type JsonObject } from "./json.ts";

/** xAI's unit. */
const TICKS_PER_DOLLAR = 1e10;

/** The cost in a reply's usage. With the user's own key for a host, OpenRouter's `cost` is only its fee. */
export function statedCost(usage: JsonObject): number | undefined {
  const { cost, is_byok, cost_details, cost_in_usd_ticks: ticks } = usage;
  if (typeof ticks === "number" && ticks >= 0) return ticks / TICKS_PER_DOLLAR;
  const hosts = is_byok ? asNumber(asObject(cost_details).upstream_inference_cost) : 0;
  const sum = (asNumber(cost) ?? Number.NaN) + (hosts ?? Number.NaN);
  return sum >= 0 ? sum : undefined;
}
