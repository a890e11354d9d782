import type { ListedModel } from "@nightloom/gateway";
import { matchesModel, splitModel } from "@nightloom/pool-core";
import { rankOf } from "./ranking.ts";

/** A model to probe. */
export type Target = { model: string; member: boolean; listed?: ListedModel | undefined };

type Known = { members: readonly string[]; listed: readonly ListedModel[]; named: readonly string[] };

/**
 * One provider's models in the order that they deserve a probe: members, then those that the configuration
 * names, then the ranked coding models, then the rest as the catalogue lists them.
 */
export function orderTargets(provider: string, { members, listed, named }: Known): Target[] {
  const catalogue = new Map(listed.map((entry) => [`${provider}/${entry.id}`.toLowerCase(), entry]));
  const present = new Set(members.map((model) => model.toLowerCase()));
  const isNamed = ({ model }: Target): number => Number(named.some((name) => matchesModel(name, model)));
  const rank = ({ model }: Target): number => rankOf(splitModel(model).id);
  const newcomers = listed
    .map((entry) => ({ model: `${provider}/${entry.id}`, member: false, listed: entry }))
    .filter(({ model }) => !present.has(model.toLowerCase()))
    .sort((a, b) => isNamed(b) - isNamed(a) || rank(a) - rank(b));
  return [
    ...members.map((model) => ({ model, member: true, listed: catalogue.get(model.toLowerCase()) })),
    ...newcomers,
  ];
}
