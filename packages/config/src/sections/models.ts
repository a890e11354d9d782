import { z } from "zod";
import { dollars, filled } from "../fields.ts";

const price = z.strictObject({
  input: dollars.describe("US$ a million input tokens."),
  output: dollars.describe("US$ a million output tokens."),
});

const model = z.strictObject({
  family: filled.optional().describe("Who trained the model, whoever serves it."),
  price: price.optional().describe("Wins over the catalogue's price."),
});

export const models = z
  .record(z.string(), model.prefault({}))
  .default({})
  .describe("What the price catalogue lacks, by provider/model.");
