import type { Call } from "../grant.ts";
import type { PricedModel } from "../models/model-facts.ts";
import { costOf } from "../models/price.ts";
import type { Provider } from "../models/providers.ts";
import type { Usage } from "../protocols/index.ts";
import type { Tokens } from "../protocols/token-counts.ts";
import type { Settlement } from "./spend-book.ts";

type Billed = NonNullable<Settlement["billed"]>;

/** A slot, and the facts of another model at its provider. */
type Priced = { facts: PricedModel; provider: Provider; sibling(id: string): PricedModel };

const KINDS = ["input", "cachedInput", "cacheWrite", "output", "reasoning"] as const;

/** What an attempt cost. Other models that the provider consulted are charged at their own prices. */
export function bill({ estimated, charged, others = [], ...own }: Usage, slot: Priced, at: number): Billed {
  const priced = (used: Tokens, model: PricedModel) =>
    costOf(used, model.rates(used.input + used.cachedInput + used.cacheWrite, at));
  const tokens = { ...own };
  let cost = priced(own, slot.facts);
  for (const other of others) {
    cost += priced(other.tokens, slot.sibling(other.model));
    for (const kind of KINDS) tokens[kind] += other.tokens[kind];
  }
  const isStated =
    charged !== undefined && slot.provider.statesCost && slot.facts.price.source !== "configured";
  return { tokens, cost: isStated ? charged : cost, estimated };
}

/** Adds an attempt's bill to its call. */
export function addBill(call: Pick<Call, "usage" | "cost">, { tokens, cost, estimated }: Billed): void {
  call.cost += cost;
  call.usage.estimated ||= estimated;
  for (const kind of KINDS) call.usage[kind] += tokens[kind];
}
