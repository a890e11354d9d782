// Follows commands through the scripts of a repository, by their words alone. In doubt it finds too much.
import { basename, dirname, join, normalize } from "node:path/posix";
import { TASK_FILES } from "./check-files.ts";

export type ReadFile = (path: string) => Promise<string | undefined>;

/** What some commands lead to. */
export type Reach = {
  /** Every word of the commands, and of the scripts that they start. */
  words: Set<string>;
  /** The files that they start or take settings from, as each folder that they enter would find them. */
  programs: Set<string>;
  /** Those of the programs that only shell scripts start, as a test starts the code that it tests. */
  indirect: Set<string>;
};

/** Manifests that hold named scripts, with the key that those are under. */
export const SCRIPT_KEYS: Record<string, string> = {
  "package.json": "scripts",
  "composer.json": "scripts",
  "deno.json": "tasks",
};

const STARTS_A_FILE =
  /^((ba|da|z)?sh|source|\.|node|tsx|ts-node|bun|deno|zx|python[\d.]*|ruby|perl|php|pwsh|include)$/;
const PASSES_ON =
  /^(\w+=.*|env|cross-env|exec|time|if|then|else|do|!|npx|bunx|pnpm|yarn|uv|poetry|pipenv|bundle|run)$/;
const TAKES_A_FILE =
  /^(-[cfpr]|--(config|config-file|project|require|import|loader|file|rcfile|setup|preload))$/;
const ENTERS_A_FOLDER = /^(cd|pushd|-C|--(prefix|cwd|dir|directory))$/;
const IS_SHELL = /\.(sh|bash|mk)$|(^|\/)[^./]+$/;
const RUNS_BY_ITSELF = /^((pre|post)?install|prepare)$/;
const MOST_FILES = 100;

/** Parses a manifest. One that is not a JSON object has nothing in it, as its tool would find too. */
export function parseManifest(text: string | undefined): Record<string, unknown> {
  try {
    return Object(JSON.parse(text?.replace(/^\uFEFF/, "") ?? "{}"));
  } catch (error) {
    if (error instanceof SyntaxError) return {};
    throw error;
  }
}

/** Whether a package manager would run this script, given these words. */
export function isScriptReached(name: string, words: Set<string>): boolean {
  const names = [name, name.replace(/^(pre|post)/, "")];
  // As in `npm-run-all test:*`, and `npm t`.
  const matches = (word: string) =>
    word.endsWith("*") && word.length > 2 && name.startsWith(word.replace(/\*+$/, ""));
  const isShortTest = names.includes("test") && words.has("t");
  return (
    RUNS_BY_ITSELF.test(name) ||
    isShortTest ||
    names.some((each) => words.has(each)) ||
    [...words].some(matches)
  );
}

/** `manifests` are more files of scripts to follow, besides those in the folders that the commands enter. */
export async function followCommands(
  commands: string[],
  manifests: string[],
  read: ReadFile,
): Promise<Reach> {
  const words = new Set<string>();
  const started = new Set<string>();
  const direct = new Set<string>();
  const shellScripts = new Set<string>();
  const folders = new Set([".", ...manifests.map(dirname)]);
  const texts = new Map<string, string | undefined>();
  const followed = new Set<string>();

  async function load(path: string): Promise<string | undefined> {
    if (!texts.has(path) && texts.size < MOST_FILES) texts.set(path, await read(path));
    return texts.get(path);
  }
  const inFolders = (names: string[]) =>
    [...folders].flatMap((folder) => names.map((name) => join(folder, name)));

  async function findMore(): Promise<string[]> {
    const found: string[] = [];
    const tools = [...words].map((word) => basename(word));
    const taskFiles = TASK_FILES.flatMap(([tool, names]) =>
      tools.some((word) => tool.test(word)) ? names : [],
    );
    for (const path of inFolders(taskFiles)) found.push((await load(path)) ?? "");
    for (const path of inFolders([...started].filter((name) => IS_SHELL.test(name)))) {
      const text = (await load(path)) ?? "";
      if (!path.endsWith(".mk")) shellScripts.add(text);
      found.push(text);
    }
    for (const path of inFolders(Object.keys(SCRIPT_KEYS))) {
      const scripts = Object(parseManifest(await load(path))[SCRIPT_KEYS[basename(path)] ?? ""]);
      for (const name of Object.keys(scripts))
        if (isScriptReached(name, words)) found.push(String(scripts[name]));
    }
    return found.filter((text) => !followed.has(text));
  }

  function follow(text: string): void {
    followed.add(text);
    for (const command of splitCommands(text)) {
      for (const word of command) words.add(word).add(word.replace(/^(npm:|@)/, ""));
      const settings = valuesOf(command, TAKES_A_FILE);
      for (const file of findStarted(command)) {
        started.add(file);
        if (!shellScripts.has(text) || settings.includes(file)) direct.add(file);
      }
      for (const folder of valuesOf(command, ENTERS_A_FOLDER)) folders.add(normalize(folder));
    }
  }

  for (let pending = commands; pending.length > 0; pending = await findMore()) pending.forEach(follow);
  const programs = new Set(inFolders([...started]));
  const named = new Set(inFolders([...direct]));
  return { words, programs, indirect: new Set([...programs].filter((path) => !named.has(path))) };
}

function splitCommands(text: string): string[][] {
  const plain = text
    .replace(/^\s*#.*/gm, "")
    .replace(/\\\r?\n/g, " ")
    // The folder of a script, or the top folder, is most often what such a prefix stands for.
    .replace(/\$(\([^()\n]*\)|\{[^{}\n]*\}|\w+)"?\//g, "./")
    .replace(/(--[\w-]+)=/g, "$1 ");
  return plain.split(/[\n;&|()`]+/).map((command) => command.split(/[\s"']+/).filter(Boolean));
}

function valuesOf(command: string[], flag: RegExp): string[] {
  return command.filter((_, at) => flag.test(command[at - 1] ?? ""));
}

function findStarted(command: string[]): string[] {
  const words = command.map((word) => word.replace(/^@/, ""));
  const at = words.findIndex((word) => !PASSES_ON.test(word));
  const [program = "", ...args] = at < 0 ? [] : words.slice(at);
  // `test -f FILE` and its like only look at the file.
  if (/^(test|\[+|grep|rm|cp|mv|ln|mkdir|cat)$/.test(program)) return [];
  const settings = valuesOf(args, TAKES_A_FILE);
  const script = args.find((word) => !word.startsWith("-") && !settings.includes(word) && word !== "run");
  const isInterpreter = STARTS_A_FILE.test(basename(program));
  const module = isInterpreter ? valuesOf(args, /^-m$/).map((name) => `${name.replaceAll(".", "/")}.py`) : [];
  return [
    ...(program.includes("/") ? [program] : []),
    ...(isInterpreter && script ? [script] : []),
    ...module,
    ...settings,
  ];
}
