import { posix } from "node:path";
import type { TrackedFiles } from "../change.ts";
import { privateRule } from "../unread/skip-files.ts";

/** A tracked file that may hold keys, or that `council.skip` names, is not for models to look at either. */
export function hidePrivateFiles({ read, search }: TrackedFiles, skip?: string[]): TrackedFiles {
  const isPrivate = privateRule(skip);
  return {
    read: async (path) => (isPrivate(posix.normalize(path)) ? undefined : read(path)),
    search: async (text, options) => (await search(text, options)).filter(({ path }) => !isPrivate(path)),
  };
}
