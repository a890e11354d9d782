import { z } from "zod";

export const tracing = z
  .strictObject({
    jsonl: z.boolean().default(true).describe("Also write each record to trace.jsonl in stateDir."),
    bodies: z.boolean().default(false).describe("Keep the prompt and the reply of each model call."),
    keepDays: z.number().positive().default(30).describe("Traces older than this are deleted."),
    maxMegabytes: z.number().min(1).default(512).describe("Past this size, the oldest traces are deleted."),
  })
  .prefault({})
  .describe("What is recorded of each run, and for how long.");
