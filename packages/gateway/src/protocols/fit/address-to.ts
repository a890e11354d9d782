import { type JsonObject, omit } from "../json.ts";
import type { Target } from "../types.ts";
import type { Rules } from "./rules.ts";

/** With these a provider answers from another model, at a higher price or at more length than was reserved. */
const DEARER = ["models", "route", "fallbacks", "speed", "best_of", "n_predict", "n_cmpl", "max_new_tokens"];
const PLAIN_TIERS: unknown[] = ["auto", "default", "flex", "standard_only", "on_demand"];

/** A copy of a request for its model, without the fields that would raise its price, or that it cannot combine. */
export function addressTo(body: JsonObject, target: Target, rules: Rules): JsonObject {
  const copy: JsonObject = { ...omit(body, DEARER), model: target.model };
  if ("service_tier" in copy && !PLAIN_TIERS.includes(copy.service_tier)) delete copy.service_tier;
  if (rules.oneSampler && copy.temperature !== undefined) delete copy.top_p;
  return copy;
}
