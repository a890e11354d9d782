import type { Exhibit, Line } from "./material.ts";
import type { Claim, Finding, QuotedClaim } from "./outcome.ts";
import type { SafeRepository } from "./repository.ts";
import { clip } from "./text.ts";

/** A claim whose place has been checked. */
export type PlacedClaim = Claim & Pick<Finding, "excerpt" | "unplaced">;

/** Where a claim's place is looked for. */
export type Sources = { files: Exhibit[]; skipped: string[]; repository: SafeRepository };

/** Models miscount by a line or two. */
const SLACK = 3;
/** Anything shorter is on too many lines to name one. */
const SHORTEST_QUOTE = 7;

const squeeze = (text: string): string => text.replace(/\s+/g, "");

/** Ties a claim to a line of the material, or else of the repository. A claim is never dropped. */
export async function placeClaim({ quote, ...claim }: QuotedClaim, sources: Sources): Promise<PlacedClaim> {
  if (claim.file === undefined) return { ...claim, line: undefined, excerpt: [] };
  const known = new Set([...sources.files.map(({ path }) => path), ...sources.skipped]);
  const shownAs = findPath(claim.file, known);
  const tracked = await findTracked(claim.file, shownAs, sources.repository);
  const file = tracked?.path ?? shownAs;
  if (file === undefined) return { ...claim, excerpt: [], unplaced: true };

  const shown = sources.files.filter(({ path }) => path === file).flatMap(({ lines }) => lines);
  const whole = tracked?.lines ?? [];
  // A bare rename, a change of mode and a skipped file have no lines, and can still be wrong.
  if (shown.length + whole.length === 0) return { ...claim, file, line: undefined, excerpt: [] };

  const code = quotedCode(quote);
  const distance = ({ number }: Line): number => Math.abs(number - (claim.line ?? 0));
  const tests = [
    ({ text }: Line) => code.length >= SHORTEST_QUOTE && squeeze(text).includes(code),
    (line: Line) => claim.line !== undefined && distance(line) === 0,
    (line: Line) => claim.line !== undefined && distance(line) <= SLACK,
  ];
  for (const test of tests) {
    const [line] = [...shown, ...whole].filter(test).sort((a, b) => distance(a) - distance(b));
    if (!line) continue;
    const excerpt = excerptAt(line.number, shown.includes(line) ? shown : whole);
    return { ...claim, file, line: line.number, excerpt };
  }
  return { ...claim, file, excerpt: [], unplaced: claim.line === undefined ? undefined : true };
}

/** A quote's first line, without the fence, number, mark or ellipsis that a model puts round it. */
function quotedCode(quote = ""): string {
  const [first = ""] = quote
    .replace(/^```\w*\n/, "")
    .trim()
    .split("\n", 1);
  return squeeze(first).replace(/^`?\d*[+-]?|(\.\.\.|…)?`?$/g, "");
}

/** A path as given, without what a model may copy with it, and then without a diff's prefix. */
function spellings(given: string): [named: string, bare: string] {
  const named = given
    .replaceAll("\\", "/")
    .replace(/^=== | \([^()]*\)$/g, "")
    .replace(/^[`"]|[`"]$/g, "")
    .replace(/:\d+([:-]\d+)?$/, "")
    .replace(/^\.\//, "");
  return [named, named.replace(/^[ab]?\//, "")];
}

/** The one of `paths` that a model means. */
export function findPath(given: string, paths: Set<string>): string | undefined {
  if (paths.has(given)) return given;
  const [named, bare] = spellings(given);
  const exact = [named, bare].find((path) => paths.has(path));
  const endings = [...paths].filter(
    (path) => path.endsWith(`/${bare}`) || (named.startsWith("/") && named.endsWith(`/${path}`)),
  );
  return exact ?? (endings.length === 1 ? endings[0] : undefined);
}

/** A file of exactly that name wins over a changed file whose path only ends alike. */
async function findTracked(given: string, shownAs: string | undefined, repository: SafeRepository) {
  const [named, bare] = spellings(given);
  for (const path of new Set(shownAs === given ? [given] : [named, shownAs ?? bare])) {
    const lines = await repository.lines(path);
    if (lines) return { path, lines };
  }
  return undefined;
}

/** The few lines around one, for a report. */
function excerptAt(line: number, lines: Line[]): Line[] {
  const at = lines.findLastIndex(({ number }) => number === line);
  return lines.slice(Math.max(0, at - 2), at + 3).map((each) => ({ ...each, text: clip(each.text, 200) }));
}
