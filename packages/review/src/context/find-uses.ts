import { posix } from "node:path";
import type { Exhibit } from "@nightloom/council";
import pLimit from "p-limit";
import type { ReadFile, Search } from "../change.ts";
import { splitLines } from "./add-context.ts";
import { languageOf, type Outline, outline, type Range } from "./outline.ts";

/** A name whose definition changed, and the file that holds it. */
export type ChangedName = { name: string; path: string };

/** `isWanted` says whether a file is worth showing. */
export type Sources = { read: ReadFile; search: Search; isWanted(path: string): boolean };

const FILES_FOR_NAME = 8;
const USES_IN_FILE = 3;
/** A longer function is shown only around the use. */
const WHOLE_CALLER_LINES = 30;
const LINES_AROUND = 4;

const TEST = /(^|[/._-])(tests?|specs?)([/._-]|$)/i;
/** Source that no grammar here reads. Its hits are shown as they are, since they may well be callers. */
const OTHER_SOURCE = /\.(vue|svelte|astro|kt|kts|scala|swift|erb|groovy)$/;

/** The code that uses the changed names and is not shown yet, best first, by the file that defines them. */
export async function findUses(
  names: ChangedName[],
  shown: Exhibit[],
  places: Sources,
): Promise<Map<string, Exhibit[]>> {
  const shownLines = new Map(
    shown.map(({ path, lines }) => [path, new Set(lines.map(({ number }) => number))]),
  );
  const isShown = (path: string, line: number): boolean => shownLines.get(path)?.has(line) ?? false;
  const load = loader(
    places.read,
    names.map(({ name }) => name),
  );

  const found = await pLimit(4).map(names, async (changed) => {
    const { name } = changed;
    const hits = (await places.search(name, { wholeWord: true })).filter(
      ({ path, line }) =>
        (languageOf(path) || OTHER_SOURCE.test(path)) && places.isWanted(path) && !isShown(path, line),
    );
    const byFile = [...Map.groupBy(hits, ({ path }) => path)];
    const nearest = byFile.sort(([a], [b]) => distance(a, changed.path) - distance(b, changed.path));
    const exhibits: { exhibit: Exhibit; turn: number }[] = [];
    for (const [rank, [path, itsHits]] of nearest.slice(0, FILES_FOR_NAME).entries()) {
      const { source, parsed } = await load(path);
      const uses = parsed ? parsed.uses.filter((use) => use.name === name) : itsHits;
      const lines = uses.map(({ line }) => line).filter((line) => !isShown(path, line));
      for (const [at, { from, to }] of rangesAround(lines, parsed).slice(0, USES_IN_FILE).entries()) {
        const texts = source.slice(from - 1, to);
        const rows = texts.map((text, row) => ({
          mark: " " as const,
          number: from + row,
          text: text.slice(0, 300),
        }));
        const exhibit = { path, notes: [`uses ${name}`], binary: false, lines: rows };
        if (rows.length > 0) exhibits.push({ exhibit, turn: rank + at * FILES_FOR_NAME });
      }
    }
    return exhibits.map((each) => ({ ...each, definedIn: changed.path }));
  });
  const inTurns = found.flat().sort((a, b) => a.turn - b.turn);
  const byDefiner = [...Map.groupBy(inTurns, ({ definedIn }) => definedIn)];
  return new Map(byDefiner.map(([path, some]) => [path, some.map(({ exhibit }) => exhibit)]));
}

/** Reads and parses each file once. */
function loader(read: ReadFile, names: string[]) {
  const load = async (path: string) => {
    const text = await read(path);
    if (text === undefined) return { source: [] };
    return { source: splitLines(text), parsed: await outline(path, text, names) };
  };
  const loaded = new Map<string, ReturnType<typeof load>>();
  return (path: string) => {
    const file = loaded.get(path) ?? load(path);
    loaded.set(path, file);
    return file;
  };
}

/** A common name has namesakes. Code in a nearby folder more likely means this one, and tests come last. */
function distance(path: string, definer: string): number {
  const steps = posix
    .relative(`/${posix.dirname(definer)}`, `/${posix.dirname(path)}`)
    .split("/")
    .filter(Boolean);
  return steps.length + (TEST.test(path) ? 100 : 0);
}

function rangesAround(lines: number[], parsed?: Outline): Range[] {
  const callers = (parsed?.definitions ?? []).filter(
    ({ isFunction, from, to }) => isFunction && to - from < WHOLE_CALLER_LINES,
  );
  const ranges: Range[] = [];
  for (const line of lines) {
    if (line <= (ranges.at(-1)?.to ?? 0)) continue;
    const caller = callers.find(({ from, to }) => from <= line && line <= to && from < to);
    ranges.push(caller ?? { from: Math.max(1, line - LINES_AROUND), to: line + LINES_AROUND });
  }
  return ranges;
}
