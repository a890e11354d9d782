// What a seat gets unasked: the whole of each changed function, and the places that use what changed.
import type { Degradation, Exhibit } from "@nightloom/council";
import pLimit from "p-limit";
import type { ReadFile } from "../change.ts";
import { addContext, matchesDiff, splitLines, undoDiff } from "./add-context.ts";
import { moduleName } from "./aliases.ts";
import { type ChangedName, findUses, type Sources } from "./find-uses.ts";
import { type Definition, outline, type Range } from "./outline.ts";

/** Past this many files, the diff's own context has to do: each file may be a request to a forge. */
const MAX_FILES = 200;
/** About 20,000 tokens for the functions of the whole change, shortest first. */
const FUNCTION_BYTES = 60_000;
const MAX_NAMES = 30;
/** Too short or too common for a search to find what uses it. */
const VAGUE_NAME = /^(.|main|new|init|__\w+__|constructor|initialize|toString|exports|default)$/;

type Studied = {
  file: Exhibit;
  source?: string[];
  functions: Range[];
  names: (ChangedName & { isHeadChanged: boolean })[];
};

export async function surround(
  files: Exhibit[],
  places: Omit<Sources, "search"> & Partial<Sources>,
): Promise<{ files: Exhibit[]; degradations: Degradation[] }> {
  const note = (message: string): Degradation[] => [{ kind: "record", message }];
  if (files.length > MAX_FILES)
    return {
      files,
      degradations: note(`with over ${MAX_FILES} files, the seats got only the diff's own context`),
    };

  const studied = await pLimit(8).map(files, (file) => study(file, places.read));
  const affordable = chooseFunctions(studied);
  const wide = studied.map(({ file, source, functions }) =>
    source
      ? addContext(
          file,
          source,
          functions.filter((range) => affordable.has(range)),
        )
      : file,
  );
  const { search } = places;
  if (!search) return { files: wide, degradations: [] };

  // A changed first line is a changed signature, a new name or a removal: those break callers most often.
  const names = studied.flatMap((each) => each.names).sort((a, b) => +b.isHeadChanged - +a.isHeadChanged);
  const distinct = names.filter((each, at) => names.findIndex(({ name }) => name === each.name) === at);
  return findUses(distinct.slice(0, MAX_NAMES), wide, { ...places, search }).then(
    (uses) => ({ files: wide.map((file) => ({ ...file, related: uses.get(file.path) })), degradations: [] }),
    (error: Error) => ({
      files: wide,
      degradations: note(`the seats were not shown the code that uses what changed: ${error.message}`),
    }),
  );
}

async function study(file: Exhibit, read: ReadFile): Promise<Studied> {
  const bare = { file, functions: [], names: [] };
  const hasNoMore = file.notes.some((note) => /^(new file|whole file|symbolic link|submodule)/.test(note));
  if (hasNoMore || file.lines.length === 0) return bare;
  const isDeleted = file.notes.includes("deleted file");
  const text = isDeleted ? "" : await read(file.path);
  const source = text ? splitLines(text) : [];
  if (!isDeleted && !matchesDiff(file, source)) return bare;

  const before = undoDiff(file, source);
  const changed = file.lines.filter(({ mark }) => mark !== " ").map(({ number }) => number);
  const added = file.lines.filter(({ mark }) => mark === "+").map(({ number }) => number);
  const now = (await outline(file.path, text ?? ""))?.definitions ?? [];
  const then = before.removed.length > 0 ? ((await outline(file.path, before.text))?.definitions ?? []) : [];
  const removed = new Set(before.removed);
  const names = [
    ...innermostNamed(then, before.removed).map(({ name, from }) => ({
      name,
      isHeadChanged: removed.has(from),
    })),
    ...innermostNamed(now, added).map(({ name }) => ({ name, isHeadChanged: false })),
    ...[...holding(then, before.removed), ...holding(now, added)]
      .filter(({ isDefault }) => isDefault)
      .map(() => ({ name: moduleName(file.path), isHeadChanged: false })),
  ];
  return {
    file,
    source: isDeleted ? undefined : source,
    functions: holding(now, changed).filter(({ isFunction }) => isFunction),
    names: names
      .flatMap(({ name, isHeadChanged }) =>
        name && !VAGUE_NAME.test(name) ? [{ name, isHeadChanged, path: file.path }] : [],
      )
      .slice(0, MAX_NAMES),
  };
}

/** For each line, the last definition that holds it. Definitions come outermost first. */
function innermostNamed(definitions: Definition[], lines: number[]): Definition[] {
  const owners = new Map<number, Definition>();
  for (const definition of definitions.filter(({ name }) => name && !VAGUE_NAME.test(name))) {
    for (let line = definition.from; line <= definition.to; line++) owners.set(line, definition);
  }
  return [...new Set(lines.flatMap((line) => owners.get(line) ?? []))];
}

function holding(definitions: Definition[], lines: number[]): Definition[] {
  const marked = new Set(lines);
  return definitions.filter(({ from, to }) => {
    for (let line = from; line <= to; line++) if (marked.has(line)) return true;
    return false;
  });
}

/** Lines that a shorter function has paid for cost nothing more, and neither do those of the diff. */
function chooseFunctions(studied: Studied[]): Set<Range> {
  const offers = studied.flatMap(({ file, source = [], functions }) => {
    const paid = new Set(file.lines.map(({ number }) => number));
    return functions.map((range) => ({ range, source, paid }));
  });
  const length = ({ range }: (typeof offers)[number]): number => range.to - range.from + 1;
  const chosen = new Set<Range>();
  let left = FUNCTION_BYTES;
  for (const offer of offers.sort((a, b) => length(a) - length(b))) {
    const { range, source, paid } = offer;
    const lines = Array.from({ length: length(offer) }, (_, at) => range.from + at).filter(
      (line) => !paid.has(line),
    );
    const bytes = lines.reduce((sum, line) => sum + (source[line - 1]?.length ?? 0) + 7, 0);
    if (bytes > left) continue;
    left -= bytes;
    chosen.add(range);
    for (const line of lines) paid.add(line);
  }
  return chosen;
}
