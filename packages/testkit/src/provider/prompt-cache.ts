import { hash } from "node:crypto";
import type { Block } from "./dialect.ts";
import type { Tokens } from "./script.ts";

type Input = Pick<Tokens, "input" | "cachedInput" | "cacheWrite">;

/** Both vendors cache no shorter prefix. */
const SHORTEST = 1024;
/** From a marker, Claude looks back this many blocks for an earlier entry. */
const LOOK_BACK = 20;

/** The provider's tokenizer: a token for four characters. */
export const countTokens = (text: string): number => Math.ceil(text.length / 4);

/**
 * Splits a prompt's tokens by what a cache of prefixes holds, and adds to that cache.
 * `marked` is Claude's way: only a prefix that ends at a marker is kept, and writing is billed.
 */
export function readThroughCache(cache: Set<string>, model: string, blocks: Block[], marked: boolean): Input {
  let key = model;
  let tokens = 0;
  const prefixes = blocks.map((block) => {
    key = hash("sha1", key + block.text);
    tokens += countTokens(block.text);
    return { key, tokens, kept: tokens >= SHORTEST && (block.marked || !marked) };
  });
  const inReach = (index: number): boolean =>
    prefixes.slice(index, index + LOOK_BACK).some(({ kept }) => kept);
  const cachedInput =
    prefixes.findLast((prefix, index) => cache.has(prefix.key) && inReach(index))?.tokens ?? 0;
  const written = prefixes.filter(({ kept }) => kept);
  for (const prefix of written) cache.add(prefix.key);
  const cacheWrite = marked ? Math.max(0, (written.at(-1)?.tokens ?? 0) - cachedInput) : 0;
  return { input: tokens - cachedInput - cacheWrite, cachedInput, cacheWrite };
}
