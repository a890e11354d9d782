import { expect, it } from "vitest";
import { readListing } from "./read-listing.ts";

it.each([
  { id: "text-embedding-3-small" },
  { id: "gpt-4o-mini-tts" },
  { id: "black-forest-labs/FLUX.1" },
  { id: "meta-llama/llama-guard-4-12b" },
  { id: "odd", type: "rerank" },
  { id: "odd", capabilities: { completion_chat: false } },
  { id: "odd", architecture: { output_modalities: ["image"] } },
  { id: "odd", active: false },
  { id: "odd", lifecycle: "retired" },
  {},
])("skips %j", (entry) => {
  expect(readListing(entry)).toBeUndefined();
});

it("reads sizes and prices in each vendor's words, and ignores what is no size or price", () => {
  const perToken = {
    id: "v/m:free",
    context_length: 9000,
    top_provider: { max_completion_tokens: 10 },
    pricing: { prompt: "0.000002", completion: "0" },
  };
  expect(readListing(perToken)).toEqual({
    id: "v/m:free",
    context: 9000,
    maxOutput: 10,
    price: { input: 2, output: 0 },
  });
  expect(readListing({ id: "models/m", context_window: 5, pricing: { input: 1, output: 3 } })).toEqual({
    id: "m",
    context: 5,
    price: { input: 1, output: 3 },
  });
  expect(
    readListing({ id: "auto", context_length: 0.5, pricing: { prompt: "-1", completion: "-1" } }),
  ).toEqual({ id: "auto" });
});

it.each([
  { pricing: { prompt: "0.000003", completion: "0.000015", input_cache_read: "0.0000003" } },
  { pricing: { input: "0.000003", output: "0.000015", input_cache_read: "0.0000003" } },
  { pricing: { input: 3, output: 15, cached_input: 0.3 } },
  {
    prompt_text_token_price: 30_000,
    completion_text_token_price: 150_000,
    cached_prompt_text_token_price: 3000,
  },
])("reads the same price from %j", (entry) => {
  expect(readListing({ id: "m", ...entry }).price).toEqual({ input: 3, output: 15, cachedInput: 0.3 });
});
