import { isWild, pathsMeet } from "./wildcards.ts";

/** One entry of a lane, ready to compare: its names in lower case, with a last `**` if it may be a folder. */
export type Pattern = {
  names: string[];
  /** Set when the entry is taken for a file because of this ending. */
  extension?: string;
};

/** Longer than any path that people work with. */
export const LONGEST_PATH = 1024;
const MOST_ALTERNATIVES = 64;

// Folders have dots too (conf.d, v1.2, Shop.Tests, example.com), so only a known ending makes a file.
const FILE_ENDINGS = new Set(
  `astro bat c cc cfg cjs clj cmake conf cpp cs csproj css csv cts dart env erb erl ex exs gif go gql gradle
  graphql h hpp hs htm html ico ini ipynb java jpeg jpg js json jsonc jsonl jsx kt kts less lock log lua m md
  mdx mjs ml mod mts nix pdf pem php pl png prisma properties proto ps1 py pyi r rb rs rst sass scala scss sh
  snap sql sum svelte svg swift tex tf toml ts tsv tsx txt vue wasm webp xml yaml yml zig`.split(/\s+/),
);

/** A path with forward slashes. Beside those, a backslash before punctuation is an escape, as in `\[id\]`. */
export function withSlashes(path: string): string {
  if (!path.includes("\\")) return path;
  return (path.includes("/") ? path.replace(/\\([[\]()_* ])/g, "$1") : path).replaceAll("\\", "/");
}

// Some file systems ignore case and Unicode form, so two spellings may be one file.
const fold = (path: string): string => path.normalize().toLowerCase();

/** The names of a path, with `.` and `..` resolved; undefined when it climbs out of the repository. */
export function namesOf(path: string): string[] | undefined {
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "..") {
      if (names.pop() === undefined) return undefined;
    } else if (name !== "" && name !== ".") names.push(name);
  }
  return names;
}

/** Spells out `{a,b}`. When there are too many ways, it gives the folder that holds them all. */
export function expandBraces(glob: string): string[] {
  if (!glob.includes("{")) return [glob];
  const pending = [glob.replace(/\{\w+\.\.\w+\}/g, "*")];
  const done = new Set<string>();
  for (let steps = 0; steps < 2 * MOST_ALTERNATIVES; steps++) {
    const text = pending.pop();
    if (text === undefined) return [...done];
    const group = [...text.matchAll(/\{([^{}]*)\}/g)].find(([whole]) => whole.includes(","));
    if (!group) done.add(text);
    else {
      const [before, after] = [text.slice(0, group.index), text.slice(group.index + group[0].length)];
      pending.push(...(group[1] as string).split(",").map((choice) => before + choice.trim() + after));
    }
  }
  return [`${glob.slice(0, glob.lastIndexOf("/", glob.indexOf("{")) + 1)}**`];
}

/** The ending that marks a path as a file, if it has one. */
export function fileEnding(path: string): string | undefined {
  const dot = path.lastIndexOf(".");
  if (dot < 1 || path[dot - 1] === "/") return undefined;
  const ending = path.slice(dot + 1);
  const isFile = FILE_ENDINGS.has(ending) || (path[dot - 1] === "*" && /^\w+$/.test(ending));
  return isFile ? `.${ending.toLowerCase()}` : undefined;
}

function toPattern(path: string): Pattern {
  const folded = fold(path);
  // Whoever writes `src/**.ts` may well mean every depth.
  const deep = folded.includes("**") ? folded.replace(/(^|\/)\*{2,}(?=[^/*])/g, "$1**/*") : folded;
  const names = namesOf(deep) ?? [];
  const extension = names.length > 0 ? fileEnding(path) : undefined;
  if (extension === undefined && names.at(-1) !== "**") names.push("**");
  return { names, extension };
}

/** The patterns that a file, folder or glob stands for. What cannot be read stands for everything. */
export function parseEntry(entry: string): Pattern[] {
  const path = entry.trim();
  if (path === "") return [];
  if (path.length > LONGEST_PATH) return [{ names: ["**"] }];
  return expandBraces(withSlashes(path)).map(toPattern);
}

/** The pattern of one real file, as git names it. */
export function parseFile(path: string): Pattern {
  const names = namesOf(fold(path)) ?? [];
  // A real name may hold a star, which must not match more than one character.
  return { names: isWild(path) ? names.map((name) => name.replaceAll("*", "?")) : names };
}

/** `chart.js` is a folder after all when the other side goes through it, as `chart.js/src` does. */
function isFolderIn(file: Pattern, other: Pattern): boolean {
  const { extension } = file;
  if (extension === undefined) return false;
  for (let depth = 1; depth < other.names.length; depth++) {
    if (other.names[depth - 1]?.endsWith(extension) && pathsMeet(file.names, other.names.slice(0, depth))) {
      return true;
    }
  }
  return false;
}

/** Whether some file could lie in both patterns. */
export function patternsOverlap(a: Pattern, b: Pattern): boolean {
  return pathsMeet(a.names, b.names) || isFolderIn(a, b) || isFolderIn(b, a);
}
