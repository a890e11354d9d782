import { asNumber, asObject, type JsonObject } from "./json.ts";

/** The cost in a reply's usage. With the user's own key for a host, OpenRouter's `cost` is only its fee. */
export function statedCost({ cost, is_byok, cost_details }: JsonObject): number | undefined {
  const hosts = is_byok ? asNumber(asObject(cost_details).upstream_inference_cost) : 0;
  const sum = (asNumber(cost) ?? Number.NaN) + (hosts ?? Number.NaN);
  return sum >= 0 ? sum : undefined;
}
