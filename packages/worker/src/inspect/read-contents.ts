// Reads every changed file once, whole: text, binary, generated or kept in LFS.
import { createReadStream, existsSync } from "node:fs";
import { type Entry, type EntryChange, SUBMODULE_MODE } from "../git/history.ts";
import { LONGEST_POINTER, pointedTo, storedAt } from "../git/large-files.ts";
import { readBlobs } from "../git/read-blobs.ts";
import type { Repository } from "../git/repository.ts";
import { createKeyScanner, type KeyHit } from "./scan-keys.ts";
import type { Notice } from "./weakened-tests.ts";

type Contents = {
  path: string;
  keys: Map<string, KeyHit>;
  /** For an LFS pointer: whether the mirror has what it points to. */
  pointer?: "stored" | "missing";
  isEmpty: boolean;
};

const MOST_NOTICES_A_FILE = 20;

/** The changed files as they are now, and the keys in them that the change did not find there or move there. */
export async function readContents(
  repository: Repository,
  changes: EntryChange[],
  secrets: string[],
): Promise<{ files: Omit<Contents, "keys">[]; keys: Notice[] }> {
  const scanSide = (side: "before" | "after", some: EntryChange[]) =>
    scan(
      repository,
      some.flatMap(({ path, [side]: entry }) => (entry ? { path, ...entry } : [])),
      secrets,
    );

  const files = await scanSide("after", changes);
  const suspects = files.filter(({ keys }) => keys.size > 0);
  if (suspects.length === 0) return { files, keys: [] };

  const paths = new Set(suspects.map(({ path }) => path));
  const earlier = await scanSide(
    "before",
    changes.filter(({ path, after }) => paths.has(path) || !after),
  );
  const old = new Set(earlier.flatMap(({ keys }) => [...keys.keys()]));
  const keys = suspects.flatMap(({ path, keys }) =>
    [...keys]
      .flatMap(([key, hit]) => (old.has(key) ? [] : { path, ...hit }))
      .sort((a, b) => a.line - b.line)
      .slice(0, MOST_NOTICES_A_FILE),
  );
  return { files, keys };
}

async function scan(repository: Repository, entries: (Entry & { path: string })[], secrets: string[]) {
  const blobs = entries.filter(({ mode }) => mode !== SUBMODULE_MODE);
  const files: Contents[] = [];
  const pointers = new Map<Contents, string>();

  await readBlobs(
    repository,
    blobs.map(({ id }) => id),
    (index, size) => {
      const scanner = createKeyScanner(secrets);
      let text = "";
      return {
        add(chunk) {
          scanner.add(chunk);
          if (size <= LONGEST_POINTER) text += chunk.toString("latin1");
        },
        end() {
          const file = { path: blobs[index]?.path ?? "", keys: scanner.end(), isEmpty: size === 0 };
          files.push(file);
          const id = pointedTo(text);
          if (id) pointers.set(file, storedAt(repository.folder, id));
        },
      };
    },
  );

  for (const [file, stored] of pointers) {
    file.pointer = existsSync(stored) ? "stored" : "missing";
    if (file.pointer === "missing") continue;
    const scanner = createKeyScanner(secrets);
    for await (const chunk of createReadStream(stored)) scanner.add(chunk);
    file.keys = new Map([...file.keys, ...scanner.end()]);
  }
  return files;
}
