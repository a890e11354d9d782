import { posix } from "node:path";
import { exhibitOfText, type Line } from "./material.ts";

/** A line that holds the text that was searched for. */
export type SearchHit = { path: string; line: number; text: string };

/** The repository as it is after the change. Models see whatever it gives, so give only tracked files. */
export type Repository = {
  /** A file's text, or nothing if there is none. `path` is relative, and never holds `..`. */
  read(path: string): Promise<string | undefined>;
  /** The lines that hold this exact text. */
  search(text: string): Promise<SearchHit[]>;
};

/** A repository that is safe to hand a model's words to. Where it fails, it has nothing. */
export type SafeRepository = {
  lines(path: string): Promise<Line[] | undefined>;
  search(text: string): Promise<SearchHit[] | undefined>;
};

const leadsOutside = (path: string): boolean => /^(\/|~|[a-z]:|\.\.(\/|$))|\p{Cc}/iu.test(path);

export function guardRepository(
  repository: Repository | undefined,
  onError: (message: string) => void,
): SafeRepository {
  const attempt = async <T>(action: () => Promise<T> | undefined): Promise<T | undefined> => {
    try {
      return await action();
    } catch (error) {
      onError(`the repository could not be read: ${error instanceof Error ? error.message : error}`);
      return undefined;
    }
  };
  const load = async (path: string): Promise<Line[] | undefined> => {
    const text = await attempt(() => repository?.read(path));
    return typeof text === "string" ? exhibitOfText(path, text).lines : undefined;
  };
  const files = new Map<string, Promise<Line[] | undefined>>();
  return {
    async lines(given) {
      const path = posix.normalize(given.replaceAll("\\", "/"));
      if (leadsOutside(path)) return undefined;
      if (!files.has(path)) files.set(path, load(path));
      return files.get(path);
    },
    search: (text) => attempt(() => repository?.search(text)),
  };
}
