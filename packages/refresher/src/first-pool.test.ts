import { modelFacts, resolveProviders } from "@nightloom/gateway";
import { parsePool } from "@nightloom/pool-core";
import { expect, it } from "vitest";
import { firstPool } from "./first-pool.ts";

it.each(firstPool({}).keyVariables)(
  "gives a valid pool of priced models in tiers from %s alone",
  (variable) => {
    const { text, tiers, roles } = firstPool({ [variable]: "sk-secret" });
    const { slots, problems } = parsePool(text);
    const models = slots.map(({ model }) => model);
    const providers = resolveProviders(undefined, {});
    expect(problems).toEqual([]);
    expect(models.toSorted()).toEqual(tiers.flatMap((tier) => tier.models).sort());
    expect(tiers.map(({ name }) => name)).toContain(roles?.builder.start);
    expect(models.filter((model) => modelFacts(model, { providers }).price.source === "unknown")).toEqual([]);
  },
);

it("keeps fast models from building where there are others", () => {
  expect(firstPool({ GROQ_API_KEY: "k", ANTHROPIC_API_KEY: "k" }).roles?.builder).toEqual({
    start: "standard",
    floor: "standard",
    upTo: "deep",
  });
});

it("gives no slot, tier or role without a key", () => {
  const { text, tiers, roles } = firstPool({ OPENAI_API_KEY: " " });
  expect([parsePool(text).slots, tiers, roles]).toEqual([[], [], undefined]);
});
