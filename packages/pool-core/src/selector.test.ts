import { expect, it } from "vitest";
import { parsePool } from "./parse-pool.ts";
import { resolveSelector } from "./selector.ts";

const { slots } = parsePool("acme/Large\nother/x/y-mini\nother/z:high");
const tiers = [
  { name: "fast", models: ["other/*-mini", "acme/large"] },
  { name: "empty", models: ["no/*"] },
];
const resolve = (text: string) => resolveSelector(text, { slots, tiers });

it.each([
  ["POOL", "pool", ["acme/Large", "other/x/y-mini", "other/z:high"], undefined],
  ["@Fast:low", "@fast", ["acme/Large", "other/x/y-mini"], "low"],
  [" acme/large:HIGH ", "acme/Large", ["acme/Large"], "high"],
  ["other/z:high", "other/z:high", ["other/z:high"], undefined],
])("resolves %j", (text, selector, models, thinking) => {
  expect(resolve(text)).toEqual({
    kind: "slots",
    selector,
    slots: models.map((model) => expect.objectContaining({ model })),
    thinking,
  });
});

it.each([
  ["@deep", "use pool, @fast, @empty"],
  ["@empty", "add one of no/*"],
  ["large", "write pool, @TIER or provider/model"],
  ["acme/larg", "or use acme/Large"],
])("says what to write instead of %j", (text, remedy) => {
  expect(resolve(text)).toEqual({ kind: "problem", message: expect.stringContaining(remedy) });
});
