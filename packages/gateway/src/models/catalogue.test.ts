import { getSupportedThinkingLevels } from "@earendil-works/pi-ai";
import { expect, it } from "vitest";
import { BUILT_IN_PROVIDERS } from "../built-in-providers.ts";
import { rulesFor } from "../protocols/fit/rules.ts";
import { nearestLevel } from "../protocols/fit/thinking-levels.ts";
import { endpointOf, listingUrl } from "./endpoint.ts";
import { modelFacts } from "./model-facts.ts";
import { resolveProviders } from "./providers.ts";

const providers = resolveProviders(undefined, {});
const hosted = Object.keys(BUILT_IN_PROVIDERS).filter((name) => !BUILT_IN_PROVIDERS[name].local);
const lists = await Promise.all(
  hosted.map(async (name) => {
    const exported = await import(`@earendil-works/pi-ai/providers/${name}.models`);
    return Object.values(exported[`${name.toUpperCase()}_MODELS`]);
  }),
);
const models = lists.flat().map((pi) => {
  const name = `${pi.provider}/${pi.id}`;
  return { name, pi, facts: modelFacts(name, { providers }) };
});
const namesOf = (some) => some.map(({ name }) => name);

// If these fail after pi-ai was upgraded, run scripts/write-pi-catalogue.ts.
it("knows the price of all but 2% of the models that pi lists, and prices none below pi", () => {
  expect(models.filter(({ facts }) => facts.price.source === "unknown").length).toBeLessThan(
    models.length * 0.02,
  );
  const isBelow = ({ pi: { cost }, facts }) =>
    [{ inputTokensAbove: 0, ...cost }, ...(cost.tiers ?? [])].some((tier) => {
      const ours = facts.rates(tier.inputTokensAbove + 1, Date.now());
      const pairs = { input: "input", output: "output", cachedInput: "cacheRead", cacheWrite: "cacheWrite" };
      return Object.entries(pairs).some(([kind, theirs]) => ours[kind] < tier[theirs]);
    });
  expect(namesOf(models.filter(isBelow))).toEqual([]);
});

it("asks each model only for a level of thinking that it accepts", () => {
  const isWrong = ({ pi, facts: { levels } }) => {
    const provider = providers.get(pi.provider);
    const rules = rulesFor({ ...provider, provider: pi.provider, model: pi.id, levels });
    const accepted = getSupportedThinkingLevels(pi);
    const asked = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];
    return levels.length > 0 && asked.some((level) => !accepted.includes(nearestLevel(level, rules)));
  };
  const mapped = models.filter(({ pi }) => pi.reasoning && Object.keys(pi.thinkingLevelMap ?? {}).length > 0);
  expect(mapped.length).toBeGreaterThan(100);
  expect(namesOf(mapped.filter(isWrong))).toEqual([]);
});

it("asks each model at the address that pi does, where pi uses the same protocol", () => {
  const APIS = {
    "openai-completions": "openai",
    "openai-responses": "responses",
    "anthropic-messages": "anthropic",
  };
  const differs = ({ pi }) => {
    const ours = endpointOf(providers.get(pi.provider), pi.id);
    if (pi.provider === "opencode" && ours?.api !== APIS[pi.api]) return true;
    const theirs = pi.api === "anthropic-messages" ? `${pi.baseUrl}/v1` : pi.baseUrl;
    return pi.api in APIS && ours.baseUrl !== theirs;
  };
  expect(namesOf(models.filter(differs))).toEqual([]);
  expect(listingUrl(providers.get("opencode")).href).toBe("https://opencode.ai/inference/v1/models");
});

it.each([
  ["groq/brand-new", { input: 0.1, output: 0.2 }, { source: "listed", input: 0.1, output: 0.2 }],
  ["openai/gpt-4o", { input: 1, output: 99 }, { input: 2.5, cachedInput: 1.25, output: 99, reasoning: 99 }],
  ["ollama/x", { input: 1, output: 1 }, { input: 0 }],
])("prices %s, which its provider lists at %j", (model, price, expected) => {
  expect(modelFacts(model, { providers, listed: { [model]: price } }).price).toMatchObject(expected);
});
