import { type Pattern, patternsOverlap } from "./pattern.ts";
import { isWild, namesMeet } from "./wildcards.ts";

type Folder<T> = { entries: Map<string, { pattern: Pattern; value: T }>; children: Map<string, Folder<T>> };

const emptyFolder = <T>(): Folder<T> => ({ entries: new Map(), children: new Map() });

/** Patterns filed under their plain leading folders, so that a search skips the rest of the tree. */
export class LaneIndex<T> {
  readonly #root = emptyFolder<T>();

  /** Files a pattern. Of two equal patterns, the first one's value stays. */
  add(pattern: Pattern, value: T): void {
    let folder = this.#root;
    for (const name of pattern.names) {
      if (isWild(name)) break;
      const child = folder.children.get(name) ?? emptyFolder<T>();
      folder.children.set(name, child);
      folder = child;
    }
    const key = `${pattern.names.join("/")}/${pattern.extension ?? ""}`;
    if (!folder.entries.has(key)) folder.entries.set(key, { pattern, value });
  }

  /** The value of some filed pattern that overlaps this one. */
  find(pattern: Pattern): T | undefined {
    return search(this.#root, pattern, 0);
  }
}

function search<T>(folder: Folder<T>, pattern: Pattern, depth: number): T | undefined {
  for (const entry of folder.entries.values()) {
    if (patternsOverlap(entry.pattern, pattern)) return entry.value;
  }
  const name = pattern.names[depth] ?? "**";
  if (!isWild(name)) {
    const child = folder.children.get(name);
    return child && search(child, pattern, depth + 1);
  }
  for (const [childName, child] of folder.children) {
    if (name !== "**" && !namesMeet(name, childName)) continue;
    const found = search(child, pattern, name === "**" ? depth : depth + 1);
    if (found !== undefined) return found;
  }
  return undefined;
}
