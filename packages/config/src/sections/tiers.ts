import { z } from "zod";
import { filled, listOf, name } from "../fields.ts";
import { agent } from "./agent.ts";

export const tiers = z
  .array(
    z.strictObject({
      name: name.describe("Selects the tier as @NAME."),
      models: listOf(filled).describe("Slots of the pool; * matches any text."),
    }),
  )
  .default([])
  .describe("The ladder, weakest first. Left out: one tier, the whole pool.");

const tierName = filled.transform((tier) => tier.replace(/^@/, ""));

const rungs = z
  .strictObject({
    start: tierName.optional().describe("The tier of a first attempt at standard risk."),
    upTo: tierName
      .optional()
      .describe("The highest tier that failed attempts climb to. Left out: no escalation."),
    floor: tierName.optional().describe("The lowest tier that the role ever uses."),
    agent: agent.optional().describe("The role's own agent. Left out: the repository's."),
  })
  .refine(({ start, upTo, floor, agent }) => start || (agent && !upTo && !floor), {
    path: ["start"],
    error: "missing; write the tier that the role starts on",
  });

export const roles = z
  .record(
    z.string(),
    z.union([rungs, tierName.transform((start): z.output<typeof rungs> => ({ start }))]).optional(),
  )
  .default({})
  .describe(
    "The tier of each role, as a name or as { start, upTo, floor, agent }. A role with none uses the whole pool.",
  );
