import type { History } from "../git/history.ts";

const FILES = ["AGENTS.md", "CLAUDE.md"];
const MAX_LENGTH = 40_000;

/**
 * The repository's instructions for agents, to put in the brief. Read them at the base: agents do not load
 * the working copy's, which a run can change.
 */
export async function readInstructions(
  history: Pick<History, "readFile">,
  base: string,
): Promise<{ file: string; text: string } | undefined> {
  for (const file of FILES) {
    const text = (await history.readFile(base, file))?.trim();
    if (!text) continue;
    if (text.length <= MAX_LENGTH) return { file, text };
    return { file, text: `${text.slice(0, MAX_LENGTH).toWellFormed()}\n\n[The rest is in ${file}.]` };
  }
  return undefined;
}
