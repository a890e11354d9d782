import { z } from "zod";
import { filled, text, word } from "../fields.ts";

const PLAN_AGENTS = ["claude", "codex"];

export const agent = z
  .strictObject({
    use: word("pi", "opencode", "claude", "codex").optional().describe("A known agent. Left out: pi."),
    path: filled.optional().describe("That agent's program. Left out: the one on PATH; pi is built in."),
    login: word("gateway", "own")
      .optional()
      .describe("own: Claude Code or Codex uses your own login, and bypasses the gateway and its budgets."),
    model: filled.optional().describe("With login: own, the model by the agent's name for it."),
    command: z.array(text).min(1).optional().describe("An agent of your own: its program and arguments."),
  })
  .refine(({ use, command }) => !(use && command), "set either use or command, not both")
  .refine(({ path, command }) => !(path && command), {
    path: ["path"],
    error: "path goes with use; the program of a command is its first word",
  })
  .refine(({ login, use = "pi" }) => login !== "own" || PLAN_AGENTS.includes(use), {
    path: ["login"],
    error: "login: own needs use: claude or use: codex",
  })
  .refine(({ login, model }) => !model || login === "own", {
    path: ["model"],
    error: "model goes with login: own; otherwise tiers and roles choose the model",
  })
  .transform(
    ({ command, use = "pi", ...rest }): { command: string[] } | (typeof rest & { use: typeof use }) =>
      command ? { command } : { use, ...rest },
  )
  .describe("The coding agent.");
