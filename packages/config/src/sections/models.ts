import { z } from "zod";
import { dollars, filled } from "../fields.ts";

const price = z.strictObject({
  input: dollars.describe("US$ a million input tokens."),
  output: dollars.describe("US$ a million output tokens."),
  cachedInput: dollars.optional().describe("US$ a million tokens read from the cache. Left out: as input."),
  cacheWrite: dollars.optional().describe("US$ a million tokens written to the cache. Left out: as input."),
  hourCacheWrite: dollars
    .optional()
    .describe(
      "US$ a million tokens cached for an hour. Left out: twice input, or cacheWrite if that is more.",
    ),
  reasoning: dollars.optional().describe("US$ a million reasoning tokens. Left out: as output."),
});

const model = z.strictObject({
  family: filled.optional().describe("Who trained the model, whoever serves it."),
  price: price.optional().describe("Wins over the catalogue's price."),
  context: z.int().min(1).optional().describe("Its context size in tokens. A slot's c: wins over this."),
  maxOutput: z.int().min(1).optional().describe("The most tokens in one reply."),
  reasoning: z.boolean().optional().describe("Whether it can be asked to think."),
  images: z
    .boolean()
    .optional()
    .describe("Whether it takes screenshots. Left out: tried, unless it is known not to."),
});

export const models = z
  .record(z.string().regex(/^[^/\s]+\/\S+$/, "name a model as provider/model"), model.prefault({}))
  .default({})
  .describe("What the price catalogue lacks, by provider/model; * stands for any text.");
