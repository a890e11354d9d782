import { z } from "zod";
import { dollars, word } from "../fields.ts";

const schedule = word("auto", "off");

const settings = z.strictObject({
  schedule: schedule
    .default("off")
    .describe("auto: the conductor's daemon refreshes the pool every 6 hours."),
  size: z
    .int()
    .positive()
    .optional()
    .describe("How many primary slots to select. Left out: 10, and a larger pool keeps its size."),
  max: z.int().positive().default(50).describe("The most models that a scan probes at each provider."),
  maxPrice: dollars
    .optional()
    .describe("Leaves out models that cost more than this, in US$ per million input or output tokens."),
  maxCost: dollars.default(1).describe("The most that one refresh may cost, in US$."),
});

export const refresh = z
  .union([settings, schedule.transform((schedule) => settings.parse({ schedule }))])
  .prefault({})
  .describe("How the pool is kept healthy: auto, off, or the settings below.");
