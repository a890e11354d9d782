import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runGit, userEnv, withSettings } from "@nightloom/git";
import type { Search } from "../change.ts";
import { readBareCommit } from "./git-files.ts";

const FETCH_TIMEOUT_MS = 180_000;

/**
 * Searches a commit on a forge, whose API cannot. The first search fetches that one commit into a bare scratch
 * repository: nothing of it is checked out or run. `header` is a secret for git's `http.extraHeader`.
 */
export function searchRemote(
  getRemote: () => Promise<{ url: string; header?: string }>,
  commit: string,
): { search: Search; close(): Promise<void> } {
  let cwd: string | undefined;
  let fetched: Promise<Search> | undefined;
  const fetchCommit = async (): Promise<Search> => {
    const { url, header } = await getRemote();
    cwd = await mkdtemp(join(tmpdir(), "council-"));
    const env = { ...userEnv(process.env), GIT_TERMINAL_PROMPT: "0" };
    await runGit(["init", "--bare", "--quiet", "--template="], { cwd, env });
    await runGit(["fetch", "--quiet", "--depth=1", "--no-tags", "--no-auto-gc", "--", url, commit], {
      cwd,
      env: header ? withSettings(env, { "http.extraHeader": header, "credential.helper": "" }) : env,
      timeoutMs: FETCH_TIMEOUT_MS,
    });
    return readBareCommit(cwd, commit).search;
  };
  return {
    async search(text, options) {
      fetched ??= fetchCommit();
      return (await fetched)(text, options);
    },
    async close() {
      if (cwd) await rm(cwd, { recursive: true, force: true });
    },
  };
}
