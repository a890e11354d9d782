import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { FAILURE_KINDS, type ScanResult, scoreOf } from "@nightloom/pool-core";
import { z } from "zod";
import { replaceFile } from "./pool-file.ts";
import { badInput } from "./setting.ts";

const amount = z.number().nonnegative();
const size = z.int().positive().optional();

const scoresFile = z.object({
  version: z.literal(1),
  models: z.array(
    z.object({
      model: z.string(),
      at: z.iso.datetime().transform(Date.parse),
      outcome: z.discriminatedUnion("kind", [
        z.object({ kind: z.literal("answered"), latencyMs: amount, tools: z.boolean().nullable() }),
        z.object({
          kind: z.literal("failed"),
          failure: z.object({ kind: z.enum(FAILURE_KINDS), retryAfterMs: amount.nullable() }),
          detail: z.string(),
        }),
      ]),
      context: size,
      maxOutput: size,
      price: z.object({ input: amount, output: amount }).optional(),
      local: z.boolean().optional(),
    }),
  ),
});

/** A scan's results as they are saved and printed: best first, each with its score. */
export function scoreRows(
  results: readonly ScanResult[],
): (Omit<ScanResult, "at"> & { score: number; at: string })[] {
  return results
    .map((result) => ({ ...result, score: scoreOf(result), at: new Date(result.at).toISOString() }))
    .sort((a, b) => b.score - a.score);
}

export function writeScores(file: string, results: readonly ScanResult[]): void {
  replaceFile(file, `${JSON.stringify({ version: 1, models: scoreRows(results) }, null, 2)}\n`);
}

/** Reads a saved scan. Scores are worked out again from its measurements. */
export async function readScores(file: string): Promise<ScanResult[]> {
  const refuse = (cause: string) => badInput(`${file}: ${cause}; write one with pool refresh --scores FILE`);
  if (!existsSync(file)) throw refuse("no such file");
  const json: unknown = await readFile(file)
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
    .catch((error: Error) => {
      throw refuse(`not a scores file (${error.message})`);
    });
  const { data, error } = scoresFile.safeParse(json);
  if (data) return data.models;
  throw refuse(
    `not a scores file (${error.issues[0]?.path.join(".") || "top level"}: ${error.issues[0]?.message})`,
  );
}
