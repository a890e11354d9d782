import type { PriceSettings } from "../models/price.ts";
import { asNumber, asObject, asText, type JsonObject } from "../protocols/json.ts";

/** A chat model in a provider's catalogue, with what the catalogue says of it. */
export type ListedModel = {
  id: string;
  context?: number | undefined;
  maxOutput?: number | undefined;
  /** US$ per million tokens. */
  price?: PriceSettings | undefined;
};

/** Words that name another kind of model, in its id or in the catalogue's own type for it. */
const NOT_CHAT =
  /embed|rerank|whisper|transcri|moderation|guard|diffusion|dall-e|realtime|davinci|babbage|deep-research|(?<![a-z])(tts|asr|stt|ocr|speech|audio|voice|live|image|imagen|imagine|video|veo|sora|lyria|flux|sdxl|orpheus|clip|nvclip|bge|gte|e5|minilm|reward|aqa)(?![a-z])/i;

/** Reads one entry of `GET /models`. Vendors name the same facts in their own ways. */
export function readListing(entry: JsonObject): ListedModel | undefined {
  const id = (asText(entry.id) || asText(entry.name)).replace(/^models\//, "");
  if (!id || !isChat(id, entry)) return undefined;
  const size = (...values: unknown[]) =>
    values.map(asNumber).find((n) => n && n > 0 && Number.isSafeInteger(n));
  return {
    id,
    context: size(
      entry.context_length,
      entry.context_window,
      entry.max_context_length,
      entry.max_input_tokens,
      entry.max_model_len,
      asObject(entry.meta).n_ctx,
    ),
    maxOutput: size(
      entry.max_completion_tokens,
      asObject(entry.top_provider).max_completion_tokens,
      entry.max_tokens,
    ),
    price: readPrice(entry),
  };
}

function isChat(id: string, entry: JsonObject): boolean {
  const outputs = asObject(entry.architecture).output_modalities ?? entry.output_modalities;
  if (Array.isArray(outputs) && !outputs.includes("text")) return false;
  if (entry.active === false || entry.lifecycle === "retired") return false;
  if (asObject(entry.capabilities).completion_chat === false) return false;
  return !NOT_CHAT.test(`${id} ${asText(entry.type)}`);
}

/** A price is negative where a router chooses the model. */
function readPrice(entry: JsonObject): ListedModel["price"] {
  const [unit, ...stated] = statedRates(entry);
  const [input, output, cachedInput, cacheWrite] = stated.map((value) => {
    const rate = Number.parseFloat(String(value)) * unit;
    return rate >= 0 && rate < Infinity ? Number(rate.toPrecision(12)) : undefined;
  });
  if (input === undefined || output === undefined) return undefined;
  return { input, output, ...(cachedInput && { cachedInput }), ...(cacheWrite && { cacheWrite }) };
}

/** What turns a list's rates into US$ for a million tokens, and then the rates: in, out, cache read and write. */
function statedRates(entry: JsonObject): [unit: number, ...rates: unknown[]] {
  const { prompt, completion, input, output, ...cache } = asObject(entry.pricing);
  if (prompt !== undefined) return [1e6, prompt, completion, cache.input_cache_read, cache.input_cache_write];
  // Vercel's gateway gives texts for one token, and Together numbers for a million.
  if (typeof input === "string" && Number(input) < 0.001) {
    return [1e6, input, output, cache.input_cache_read, cache.input_cache_write];
  }
  if (input !== undefined) return [1, input, output, cache.cached_input];
  // xAI counts in cents for 100 million tokens.
  const { prompt_text_token_price, completion_text_token_price, cached_prompt_text_token_price } = entry;
  return [1e-4, prompt_text_token_price, completion_text_token_price, cached_prompt_text_token_price];
}
