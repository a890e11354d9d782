import { z } from "zod";

export const board = z
  .strictObject({
    enabled: z
      .boolean()
      .default(true)
      .describe("Whether the daemon serves the board. `conductor board` does either way."),
    port: z
      .int()
      .min(0)
      .max(65_535)
      .default(4142)
      .describe("Its port on loopback. When that is in use, or is 0, a free one is taken."),
  })
  .prefault({})
  .describe("The web page that shows runs, holds, models and spend.");
