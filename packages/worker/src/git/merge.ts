import { fields } from "@nightloom/git";
import { type AttributeFiles, mentions, readAttributes, withAttributes } from "./attributes.ts";
import type { Repository } from "./repository.ts";

/** One thing that git could not merge. */
export type Conflict = {
  /** The files that it is about, under each name that they have on either side. */
  paths: string[];
  /** git's name for it, such as `contents` or `modify/delete`. */
  kind: string;
  /** git's account of it, in which the sides are `OURS` and `THEIRS`. */
  text: string;
};

/** The result of merging two commits. With conflicts, `tree` is what git would leave in a checkout. */
export type Merge =
  | { kind: "clean"; tree: string }
  | { kind: "conflicts"; tree: string; files: string[]; conflicts: Conflict[] };

/** Ends the name under which git puts a file whose own place is taken. */
export const DISPLACED: RegExp = /~[0-9a-f]{40}$/;

const MERGE = [
  "merge-tree",
  "--write-tree",
  "-z",
  "--name-only",
  "--messages",
  "--allow-unrelated-histories",
];
const OWN_DRIVER = /\bmerge=(?!(?:text|union)(?:\s|$))\S+/g;

/** Merges as a checkout of `attributesOf` would. */
export async function merge(
  repository: Repository,
  ours: string,
  theirs: string,
  attributesOf: string = theirs,
): Promise<Merge> {
  const answer = await repository.recall("merge", [ours, theirs, attributesOf], async () => {
    const attributes = forMerging(await readAttributes(repository, attributesOf));
    const { out, code } = await withAttributes(repository, attributes, (options) =>
      repository.git([...MERGE, ours, theirs], { ...options, answers: [1] }),
    );
    if (!out) throw new Error(`cannot merge ${ours} and ${theirs}: the mirror lacks one of them`);
    return `${code}\0${out}`;
  });
  const [code, tree = "", ...rest] = fields(answer);
  if (code === "0") return { kind: "clean", tree };

  const files = rest.slice(0, rest.indexOf(""));
  const conflicts = readConflicts(rest.slice(files.length + 1), files).map((conflict) => ({
    ...conflict,
    text: nameSides(conflict.text, ours, theirs),
  }));
  return { kind: "conflicts", tree, files, conflicts };
}

/** A repository's own merge driver is never run. Where it would be, there is a conflict to decide. */
function forMerging(files: AttributeFiles): AttributeFiles {
  if (!mentions(files, /merge|binary|conflict-marker-size/)) return new Map();
  return new Map([...files].map(([path, text]) => [path, text.replace(OWN_DRIVER, "merge=binary")]));
}

// Each message is a count of paths, the paths, its type and its text.
function readConflicts(messages: string[], files: string[]): Conflict[] {
  const conflicts: Conflict[] = [];
  for (let at = 0; /^\d+$/.test(messages[at] ?? ""); ) {
    const end = at + 1 + Number(messages[at]);
    const kind = /^CONFLICT ?\((.*)\)$/.exec(messages[end] ?? "")?.[1];
    if (kind) conflicts.push({ paths: messages.slice(at + 1, end), kind, text: messages[end + 1] ?? "" });
    at = end + 2;
  }
  const named = new Set(conflicts.flatMap(({ paths }) => paths));
  const unnamed = files.filter((path) => !named.has(path));
  return [...conflicts, ...unnamed.map((path) => ({ paths: [path], kind: "contents", text: path }))];
}

function nameSides(text: string, ours: string, theirs: string): string {
  const names = { [ours]: "OURS", [theirs]: "THEIRS" };
  return text
    .replace(/^(CONFLICT \(.*?\)|warning): /, "")
    .replace(/(?<!~)\b[0-9a-f]{40}\b/g, (id) => names[id] ?? id)
    .trim();
}
