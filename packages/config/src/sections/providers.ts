import { z } from "zod";
import { httpUrl, variableName, word } from "../fields.ts";

const provider = z.strictObject({
  baseUrl: httpUrl.optional().describe("Where the API is. A built-in provider needs none."),
  api: word("openai", "anthropic", "responses")
    .optional()
    .describe("The protocol that it speaks: openai (chat completions) unless built in."),
  apiKeyEnv: variableName
    .optional()
    .describe("The environment variable that holds its key. Left out: no key is sent."),
  statusUrl: httpUrl.optional().describe("Its status page. During an incident, a refresh probes it last."),
  cutsPrompts: z
    .boolean()
    .optional()
    .describe("It silently drops part of a prompt that is too long, as Ollama does, so it is sent none."),
});

export const providers = z
  .record(z.string(), provider.prefault({}))
  .optional()
  .describe("Providers by name. Where this is given, no other provider is ever contacted.");
