import { z } from "zod";
import { count, dollars } from "../fields.ts";

// A timer cannot wait longer than 24 days.
const minutes = z.number().positive().max(20_160);

export const limits = z
  .strictObject({
    workers: z.int().min(1).default(2).describe("Runs at once, for each conductor."),
    dailySpend: dollars.default(25).describe("US$ in any 24 hours."),
    runSpend: dollars.default(5).describe("US$ for one issue, its reviews and follow-ups included."),
    runMinutes: minutes
      .default(90)
      .describe("How long an agent, setup or a check may work before it is stopped."),
    silentMinutes: minutes
      .default(20)
      .describe("How long an agent may show no sign of life before it is stopped."),
    attempts: z.int().min(1).default(2).describe("Tries at passing the checks and the review."),
    continuations: count.default(2).describe("How often a stopped agent may go on with its work."),
    followUps: count.default(3).describe("Rounds of mending CI, comments and conflicts on one pull request."),
    openPullRequests: z
      .int()
      .min(1)
      .default(10)
      .describe("Unmerged pull requests at once, over all repositories."),
    memoryGb: z
      .number()
      .positive()
      .optional()
      .describe(
        "Memory for an agent, setup or a check, with its children. Left out: three quarters of the machine's.",
      ),
    processes: z.int().min(16).default(4096).describe("Processes at once for an agent, setup or a check."),
    freeDiskGb: z.number().nonnegative().default(1).describe("Nothing starts with less free disk than this."),
    keepDays: z
      .number()
      .positive()
      .default(30)
      .describe("How long an ended run's log, reviews and pushed commits are kept. Unpushed work stays."),
    pollSeconds: z
      .number()
      .min(0.1)
      .max(86_400)
      .default(30)
      .describe("How often the daemon reads the forges."),
    takeoverSeconds: z
      .int()
      .min(10)
      .max(3600)
      .default(20)
      .describe("In a fleet, how long a conductor may be silent before others take its runs over."),
  })
  .prefault({})
  .describe("What the conductor may use.");
