import { z } from "zod";
import { text, word } from "../fields.ts";

export const agent = z
  .strictObject({
    use: word("pi", "opencode", "claude", "codex").optional().describe("A known agent. Left out: pi."),
    command: z.array(text).min(1).optional().describe("An agent of your own: its program and arguments."),
  })
  .refine(({ use, command }) => !(use && command), "set either use or command, not both")
  .describe("The coding agent.");
