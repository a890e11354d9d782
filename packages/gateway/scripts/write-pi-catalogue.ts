// Writes src/models/pi-catalogue.json from the installed pi-ai. Run it after that package is upgraded.
import { writeFileSync } from "node:fs";
import { type Api, getSupportedThinkingLevels, type Model } from "@earendil-works/pi-ai";
import { BUILT_IN_PROVIDERS } from "../src/built-in-providers.ts";
import type { PiModel, PiRates } from "../src/models/pi-catalogue.ts";

const APIS: Record<string, PiModel["api"]> = {
  "openai-completions": "openai",
  "openai-responses": "responses",
  "anthropic-messages": "anthropic",
  "google-generative-ai": "google",
};

function ratesOf({ input, output, cacheRead, cacheWrite }: Model<Api>["cost"]): PiRates {
  return [input, output, cacheRead, cacheWrite];
}

function factsOf(model: Model<Api>, apiByModel: boolean): PiModel {
  const { cost, compat = {}, thinkingLevelMap = {} } = model;
  const hasNoLevels = "supportsReasoningEffort" in compat && compat.supportsReasoningEffort === false;
  const levels = Object.keys(thinkingLevelMap).length > 0 ? getSupportedThinkingLevels(model) : undefined;
  // A router's price is that of the model that it picks.
  const isRouter = cost.input < 0 || /^(openrouter\/(?!free)|auto$)|router$/.test(model.id);
  return {
    price: isRouter ? undefined : ratesOf(cost),
    above: cost.tiers?.map((tier) => [tier.inputTokensAbove, ...ratesOf(tier)]),
    context: model.contextWindow,
    reasoning: model.reasoning,
    ...(model.reasoning && { levels: hasNoLevels ? [] : levels }),
    api: apiByModel ? APIS[model.api] : undefined,
  };
}

const lines: string[] = [];
for (const [name, { local, apiByModel = false }] of Object.entries(BUILT_IN_PROVIDERS)) {
  if (local) continue;
  const exported = await import(`@earendil-works/pi-ai/providers/${name}.models`);
  for (const model of Object.values<Model<Api>>(exported[`${name.toUpperCase()}_MODELS`])) {
    const key = `${name}/${model.id}`.toLowerCase();
    lines.push(`${JSON.stringify(key)}:${JSON.stringify(factsOf(model, apiByModel))}`);
  }
}
writeFileSync(
  new URL("../src/models/pi-catalogue.json", import.meta.url),
  `{\n${lines.sort().join(",\n")}\n}\n`,
);
