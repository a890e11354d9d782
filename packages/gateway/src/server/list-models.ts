import type { Tier } from "@nightloom/pool-core";
import { modelListBody } from "../protocols/index.ts";
import type { CallableSlot, Roster } from "../routing/roster.ts";
import type { Holder } from "./tokens.ts";

/** The reply to `GET /v1/models`: each selector of a token, with the limits that all of its slots meet. */
export function listModels({ pass, caller }: Holder, roster: Roster, tiers: readonly Tier[]): string {
  const select = (selector: string) => roster.select(selector, pass.terms).slots;
  const selectors = new Set([
    pass.terms.selector,
    ...(caller === "owner" ? tiers.map((tier) => `@${tier.name}`) : []),
    ...select(pass.terms.selector).map((slot) => slot.model),
  ]);
  return modelListBody(
    [...selectors].flatMap((id) => {
      const slots = select(id);
      return slots.length > 0
        ? { id, context: least(slots, "context"), maxOutput: least(slots, "maxOutput") }
        : [];
    }),
  );
}

function least(slots: CallableSlot[], limit: "context" | "maxOutput"): number | undefined {
  const known = slots.flatMap((slot) => slot.facts[limit] ?? []);
  return known.length > 0 ? Math.min(...known) : undefined;
}
