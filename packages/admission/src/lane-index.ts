import { type Pattern, patternsOverlap } from "./pattern.ts";
import { isWild, namesMeet } from "./wildcards.ts";

type Folder<T> = {
  entries: Map<string, { pattern: Pattern; values: T[] }>;
  children: Map<string, Folder<T>>;
};

type Counts<T> = (value: T) => boolean;

const always = (): boolean => true;
const emptyFolder = <T>(): Folder<T> => ({ entries: new Map(), children: new Map() });

/** Patterns filed under their plain leading folders, so that a search skips the rest of the tree. */
export class LaneIndex<T> {
  readonly #root = emptyFolder<T>();

  /** Files a pattern. Of two equal patterns, the first one's value is found first. */
  add(pattern: Pattern, value: T): void {
    let folder = this.#root;
    for (const name of pattern.names) {
      if (isWild(name)) break;
      const child = folder.children.get(name) ?? emptyFolder<T>();
      folder.children.set(name, child);
      folder = child;
    }
    const key = `${pattern.names.join("/")}/${pattern.extension ?? ""}`;
    const entry = folder.entries.get(key);
    if (entry) entry.values.push(value);
    else folder.entries.set(key, { pattern, values: [value] });
  }

  /** The value of some filed pattern that overlaps this one, among those that `counts`. */
  find(pattern: Pattern, counts: Counts<T> = always): T | undefined {
    return search(this.#root, pattern, 0, counts);
  }
}

function search<T>(folder: Folder<T>, pattern: Pattern, depth: number, counts: Counts<T>): T | undefined {
  for (const entry of folder.entries.values()) {
    const found = patternsOverlap(entry.pattern, pattern) ? entry.values.find(counts) : undefined;
    if (found !== undefined) return found;
  }
  const name = pattern.names[depth] ?? "**";
  if (!isWild(name)) {
    const child = folder.children.get(name);
    return child && search(child, pattern, depth + 1, counts);
  }
  for (const [childName, child] of folder.children) {
    if (name !== "**" && !namesMeet(name, childName)) continue;
    const found = search(child, pattern, name === "**" ? depth : depth + 1, counts);
    if (found !== undefined) return found;
  }
  return undefined;
}
