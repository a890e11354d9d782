import { z } from "zod";
import { dollars, filled } from "../fields.ts";

export const council = z
  .strictObject({
    seats: z
      .array(filled)
      .optional()
      .describe("A selector for each seat. Left out: chosen from the reviewer's tier."),
    chair: filled.optional().describe("The chair's selector. Left out: chosen from the chair's tier."),
    maxCost: dollars.default(1).describe("The most that one review may cost, in US$."),
  })
  .describe("Who reviews a change.");
