import { z } from "zod";
import { dollars, filled, listOf } from "../fields.ts";

const MAX_SEATS = 26;

// One unknown word is a slip of the keyboard far more often than it is a brief.
const lens = filled.refine(
  (text) => /^(security|tests|performance|critic)$|\s/i.test(text),
  'write security, tests, performance or critic, or your own as "Name: what to look for"',
);

const seat = z.strictObject({
  model: filled.describe("The seat's selector."),
  lens: lens.optional().describe("What this seat looks at above all."),
  fallback: listOf(filled)
    .optional()
    .describe("Selectors to try, in order, when the model fails. Left out: the reviewer's tier."),
});

export const council = z
  .strictObject({
    seats: z
      .array(z.union([seat, filled.transform((model): z.output<typeof seat> => ({ model }))]))
      .min(2, "a council needs at least 2 seats")
      .max(MAX_SEATS, `a council has at most ${MAX_SEATS} seats`)
      .optional()
      .describe(
        "A selector for each seat, or { model, lens, fallback }. Left out: chosen from the reviewer's tier.",
      ),
    size: z
      .int()
      .min(2)
      .max(MAX_SEATS)
      .default(3)
      .describe("How many seats to fill when `seats` is left out."),
    lenses: listOf(lens)
      .default([])
      .describe(
        'Given to the seats in order: security, tests, performance, or your own as "Name: what to look for".',
      ),
    critic: z.boolean().default(false).describe("Adds a seat that argues against the change."),
    chair: filled.optional().describe("The chair's selector. Left out: chosen from the chair's tier."),
    rebuttal: z
      .boolean()
      .default(false)
      .describe("Lets authors answer on contested findings, after which the judges vote again."),
    maxCost: dollars.default(5).describe("The most that one review may cost, in US$."),
    maxTokens: z
      .int()
      .min(256)
      .optional()
      .describe("The longest reply of a seat. Left out: 4,000, or 12,000 for a reasoning model."),
    timeoutSeconds: z.number().positive().max(86_400).default(180).describe("How long one call may take."),
    skip: listOf(filled)
      .default([])
      .describe(
        "Globs of more files to skip. One that starts with ! has files reviewed that would be skipped.",
      ),
  })
  .describe("Who reviews a change, and how.");
