import type { Look } from "./replies.ts";
import type { SafeRepository } from "./repository.ts";
import { pack, showFiles } from "./split-material.ts";
import { clip, showPath } from "./text.ts";

/** How many times a model may look before it must answer, and at how many things each time. */
export const LOOK_LIMITS = { rounds: 3, atOnce: 5, tokens: 8000 } as const;

const MAX_HITS = 40;
const LINES_BEFORE = 20;

/** Carries out one round of looks, and writes what they found in about `room` bytes. */
export async function answerLooks(looks: Look[], repository: SafeRepository, room: number): Promise<string> {
  const taken = looks.slice(0, LOOK_LIMITS.atOnce);
  const share = Math.floor(room / taken.length);
  const answers = await Promise.all(
    taken.map((look) => ("read" in look ? read(look, repository, share) : search(look, repository, share))),
  );
  if (taken.length < looks.length) answers.push(`Only the first ${taken.length} requests were answered.`);
  return answers.join("\n\n");
}

async function read(look: { read: string; line?: number }, repository: SafeRepository, room: number) {
  const name = JSON.stringify(clip(look.read, 200));
  const lines = await repository.lines(look.read);
  if (!lines) return `read ${name}: there is no such file that you may read.`;

  const rest = lines.slice(Math.max(0, (look.line ?? 1) - 1 - LINES_BEFORE));
  const short = rest.slice(0, room).map((line) => ({ ...line, text: clip(line.text, 400) }));
  const [shown = []] = pack(short, room, ({ text }) => Buffer.byteLength(text) + 9);
  const file = showFiles([{ path: look.read, notes: [], binary: false, lines: shown }]);
  const more = shown.length < rest.length ? `\nIt has ${lines.length} lines; add "line" to read on.` : "";
  return `read ${name}:\n${file}${more}`;
}

async function search(look: { search: string }, repository: SafeRepository, room: number) {
  const name = JSON.stringify(clip(look.search, 200));
  const hits = await repository.search(look.search);
  if (!hits) return `search ${name}: the repository cannot be searched in this review.`;
  if (hits.length === 0) return `search ${name}: no line holds it.`;

  const rows = hits
    .slice(0, MAX_HITS)
    .map(({ path, line, text }) => `${showPath(path)}:${line}: ${clip(text.trim(), 200)}`);
  const [shown = []] = pack(rows, room, (row) => Buffer.byteLength(row) + 1);
  const more = shown.length < hits.length ? "\nMore lines hold it; search for a longer text." : "";
  return `search ${name}:\n${shown.join("\n")}${more}`;
}
