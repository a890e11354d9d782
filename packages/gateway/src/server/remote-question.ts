import { z } from "zod";
import { parseObject } from "../protocols/json.ts";

/** Where the holder of the gateway's own token asks a question under the terms of a grant. */
export const ASK_PATH = "/nightloom/ask";

const schema = z.object({
  terms: z.object({
    selector: z.string(),
    budgets: z.array(z.object({ account: z.string(), limit: z.number() })).optional(),
    providers: z.array(z.string()).optional(),
    run: z.object({ id: z.string(), epoch: z.int() }).optional(),
    repo: z.string().optional(),
    issue: z.int32().optional(),
    offline: z.boolean().optional(),
    keepBodies: z.boolean().optional(),
  }),
  question: z.object({
    model: z.string().optional(),
    system: z.string().optional(),
    prompt: z.string(),
    cachedPrefix: z.int().optional(),
    maxTokens: z.int().optional(),
    json: z.boolean().optional(),
  }),
});

/** Reads the body of a request to `ASK_PATH`; nothing if it is not one. */
export function readRemoteQuestion(body: string): z.output<typeof schema> | undefined {
  return schema.safeParse(parseObject(body)).data;
}
