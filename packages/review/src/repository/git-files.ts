import { existsSync } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import type { SearchHit } from "@nightloom/council";
import { type Env, fields, GitError, isolatedEnv, runGit } from "@nightloom/git";
import { LIMITS, type Search, type TrackedFiles } from "../change.ts";

/** A repository, bare or not, and the environment in which git reads it. */
export type GitFolder = { cwd: string; env: Env };

const MAX_HITS = 400;
const MAX_HITS_IN_FILE = 20;
const LONGEST_HIT = 400;

/** The files of one commit. */
export function filesOfCommit(folder: GitFolder, commit: string): TrackedFiles {
  return {
    read: (path) => readBlob(folder, `${commit}:${path}`),
    search: searcher(folder, [commit], `${commit}:`),
  };
}

/** The files of one commit of a bare repository. */
export function readBareCommit(folder: string, commit: string): TrackedFiles {
  return filesOfCommit({ cwd: folder, env: { ...isolatedEnv(process.env), GIT_DIR: folder } }, commit);
}

/** The files that are staged. */
export function filesOfIndex(folder: GitFolder): TrackedFiles {
  return { read: (path) => readBlob(folder, `:0:${path}`), search: searcher(folder, ["--cached"]) };
}

/** The tracked files of a checkout as they are on disk, and the new files for which `isPartOfChange` holds. */
export function filesOfWorkingTree(
  folder: GitFolder,
  isPartOfChange?: (path: string) => boolean,
): TrackedFiles {
  const list = async (...flags: string[]) => fields((await runGit(["ls-files", "-z", ...flags], folder)).out);
  const load = async (): Promise<Set<string>> => {
    const fresh = isPartOfChange ? (await list("--others", "--exclude-standard")).filter(isPartOfChange) : [];
    return new Set([...(await list("--cached")), ...fresh]);
  };
  let paths: Promise<Set<string>> | undefined;
  // A link, or a folder that has become one, may lead to an ignored file or out of the checkout.
  const locate = async (path: string): Promise<string | undefined> => {
    paths ??= load();
    const file = join(await realpath(folder.cwd), path);
    const isTracked = (await paths).has(path) && existsSync(file);
    return isTracked && (await realpath(file)) === file ? file : undefined;
  };
  const grep = searcher(folder, isPartOfChange ? ["--untracked"] : []);
  return {
    async read(path) {
      const file = await locate(path);
      if (!file) return undefined;
      const stats = await stat(file);
      if (!stats.isFile() || stats.size > LIMITS.bytes) return undefined;
      return new TextDecoder().decode(await readFile(file));
    },
    async search(text, options) {
      const hits = await grep(text, options);
      const located = await Promise.all(hits.map(({ path }) => locate(path)));
      return hits.filter((_, at) => located[at]);
    },
  };
}

async function readBlob(folder: GitFolder, name: string): Promise<string | undefined> {
  try {
    const options = { ...folder, answers: [128], maxBytes: LIMITS.bytes };
    const { code, out } = await runGit(["cat-file", "blob", name], options);
    return code === 0 ? out : undefined;
  } catch (error) {
    if (error instanceof GitError && error.kind === "too-large") return undefined;
    throw error;
  }
}

function searcher(folder: GitFolder, where: string[], prefix = ""): Search {
  const flags = ["-znIF", "--no-color", "--no-column", "--full-name", "--no-recurse-submodules"];
  return async (text, { wholeWord } = {}) => {
    // git would read each line as a pattern of its own, and an empty one matches everything.
    const pattern = text.split(/[\r\n\0]/).find((line) => line.trim() !== "");
    if (pattern === undefined) return [];
    const hits: SearchHit[] = [];
    const enough = new AbortController();
    const onLine = (row: string): void => {
      const [name = "", line, found] = row.split("\0", 3);
      if (hits.length === MAX_HITS) enough.abort();
      else if (found !== undefined && name.startsWith(prefix))
        hits.push({ path: name.slice(prefix.length), line: Number(line), text: found.slice(0, LONGEST_HIT) });
    };
    const matching = [
      `--max-count=${MAX_HITS_IN_FILE}`,
      ...(wholeWord ? ["-w"] : []),
      "-e",
      pattern.slice(0, 500),
    ];
    const options = { ...folder, answers: [1], signal: enough.signal, timeoutMs: 60_000, onLine };
    await runGit(["grep", ...flags, ...matching, ...where, "--"], options).catch((error) => {
      if (!enough.signal.aborted) throw error;
    });
    return hits;
  };
}
