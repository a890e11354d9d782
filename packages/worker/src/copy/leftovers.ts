// Leftovers are the untracked paths that `setup` and the checks made. A folder's path ends in a slash.

/** Never part of a change unless the agent adds them by force: installed packages, and agents' own files. */
const ALWAYS_IGNORED = [
  "node_modules/",
  "__pycache__/",
  // The checks that `conductor init` writes put their report here, and the agent runs them too.
  ".test-reports/",
  ".claude/settings.local.json",
  "/.opencode/package.json",
  "/.opencode/*lock*",
  "/.opencode/.gitignore",
  ".aider.chat.history.md",
  ".aider.input.history",
  ".aider.tags.cache.*",
];

const OUTPUT_FOLDER =
  /(^|\/)(\.[^/]+|node_modules|__pycache__|[^/]*\.egg-info|coverage|htmlcov|dist|build|target|vendor|venv)\/$/;
const FEW_FILES = 50;

/**
 * A new folder of a tool's stays out whole, whatever turns up in it later. But one with an ordinary name
 * and few files may be where the agent's work belongs, so there only those files stay out.
 */
export async function narrow(
  paths: string[],
  filesIn: (folders: string[]) => Promise<string[]>,
): Promise<string[]> {
  const unsure = paths.filter((path) => path.endsWith("/") && !OUTPUT_FOLDER.test(path));
  if (unsure.length === 0) return paths;
  const folders = new Set(unsure);
  const contents = Map.groupBy(await filesIn(unsure), (file) =>
    foldersOf(file).find((path) => folders.has(path)),
  );
  return paths.flatMap((path) => {
    const files = contents.get(path);
    return files && files.length <= FEW_FILES ? files : path;
  });
}

/** The folders above a path, each with its slash. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
}

export const union = (...lists: string[][]): string[] => [...new Set(lists.flat())];

/** A test of whether a path is one of `paths`, or lies in a folder that is. */
export function coveredBy(paths: string[]): (path: string) => boolean {
  const known = new Set(paths);
  return (path) => known.has(path) || foldersOf(path).some((folder) => known.has(folder));
}

export function withoutLeftovers(paths: string[], leftovers: string[]): string[] {
  const isLeftover = coveredBy(leftovers);
  return paths.filter((path) => !isLeftover(path));
}

/** The text of a git exclude file. */
export function excludeText(leftovers: string[]): string {
  const literal = leftovers.map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&").replace(/[\r\n]/g, "?")}`);
  return `${[...ALWAYS_IGNORED, ...literal].join("\n")}\n`;
}
