import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { type Env, type GitOptions, type GitResult, isolatedEnv, runGit } from "@nightloom/git";
import { LRUCache } from "lru-cache";

/** A bare repository of ours, in which git reads none of the user's settings. */
export type Repository = {
  readonly folder: string;
  /** `env` is added to the repository's own environment. */
  git(args: string[], options?: Partial<GitOptions>): Promise<GitResult>;
  /** What git says of objects that are named by their ids never changes, so it is asked once. */
  recall(question: string, ids: string[], find: () => Promise<string>): Promise<string>;
  /** Notes that a commit has the files of another commit or tree, so that answers about one serve for both. */
  noteSameFiles(commit: string, source: string): void;
  /** The first commit or tree that is known to have this one's files. */
  filesOf(commit: string): string;
  withScratch<T>(use: (folder: string) => Promise<T>): Promise<T>;
};

const OBJECT_ID = /^[0-9a-f]{40}$/;

export function openRepository(folder: string, host: Env): Repository {
  const env = { ...isolatedEnv(host), GIT_DIR: folder };
  const known = new LRUCache<string, string>({
    maxSize: 8_000_000,
    sizeCalculation: (text, key) => text.length + key.length,
  });
  const sources = new LRUCache<string, string>({ max: 1000 });
  const filesOf = (commit: string): string => sources.get(commit) ?? commit;

  return {
    folder,
    filesOf,
    noteSameFiles(commit, source) {
      if (OBJECT_ID.test(source)) sources.set(commit, filesOf(source));
    },
    git: (args, options) =>
      runGit(args, { cwd: folder, local: true, ...options, env: { ...env, ...options?.env } }),
    async recall(question, ids, find) {
      const key = [question, ...ids].join(" ");
      const answer = known.get(key) ?? (await find());
      if (ids.every((id) => OBJECT_ID.test(id))) known.set(key, answer);
      return answer;
    },
    async withScratch(use) {
      const scratch = await mkdtemp(join(folder, "scratch-"));
      return use(scratch).finally(() => rm(scratch, { recursive: true, force: true }));
    },
  };
}
