import { quote } from "shell-quote";
import { z } from "zod";
import { filled, httpUrl, text, variableName, word } from "../fields.ts";

const headerName = z
  .string()
  .regex(/^[\w!#$%&'*+.^`|~-]+$/, "a header's name has no spaces or colons, as in X-Team")
  .refine(
    (name) =>
      !/^(host|connection|upgrade|expect|keep-alive|content-(length|type)|(transfer|accept)-encoding)$/i.test(
        name,
      ),
    "the gateway sets this header itself; leave it out",
  );

const settings = z.strictObject({
  baseUrl: httpUrl.optional().describe("Where the API is. A built-in provider needs none."),
  api: word("openai", "anthropic", "responses")
    .optional()
    .describe("The protocol that it speaks: openai (chat completions) unless built in."),
  apiKeyEnv: variableName
    .optional()
    .describe("The environment variable that holds its key. Left out: no key is sent."),
  statusUrl: httpUrl.optional().describe("Its status page. During an incident, a refresh probes it last."),
  apiKeyCommand: filled
    .optional()
    .describe("A shell command that prints its key, in place of apiKeyEnv, for keys that expire."),
  headers: z
    .record(headerName, text.pipe(z.string().trim()))
    .optional()
    .describe("Headers for every request. A value may name environment variables; see providers.md."),
  cutsPrompts: z
    .boolean()
    .optional()
    .describe("It silently drops part of a prompt that is too long, as Ollama does, so it is sent none."),
});

const provider = settings.refine(({ apiKeyEnv, apiKeyCommand }) => !(apiKeyEnv && apiKeyCommand), {
  path: ["apiKeyCommand"],
  error: "a key comes from apiKeyEnv or from apiKeyCommand; leave one of them out",
});

export const providers = z
  .record(z.string(), provider.prefault({}))
  .optional()
  .describe("Providers by name. Where this is given, no other provider is ever contacted.");

type Providers = NonNullable<z.output<typeof providers>>;

/** Makes each key's command run in the folder of the file that names it, wherever a bin is started. */
export function resolveKeyCommands(given: Providers, folder: string): Providers {
  const enter = `cd ${quote([folder])} || exit`;
  return Object.fromEntries(
    Object.entries(given).map(([name, one]) => [
      name,
      one.apiKeyCommand ? { ...one, apiKeyCommand: `${enter}\n${one.apiKeyCommand}` } : one,
    ]),
  );
}
