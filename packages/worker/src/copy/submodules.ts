import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fields, GitError, runGit, withSettings } from "@nightloom/git";
import { classifyFailure } from "../git/classify-failure.ts";
import { SUBMODULE_MODE } from "../git/history.ts";
import { isOnThisMachine, RemoteError, remoteEnv, TRANSFER_TIMEOUT_MS } from "../git/remote.ts";
import { real } from "../process/paths.ts";
import type { CopyParts, CopyState } from "./copy-state.ts";

/**
 * Checks out the submodules, with the user's credentials and so outside the sandbox. That is why it clones
 * only what the base branch lists, and only into folders that it has emptied.
 */
export async function syncSubmodules(state: CopyState, parts: CopyParts): Promise<void> {
  const { layout, mirror, base, host, signal, warn } = parts;
  const { holder, head, disk, submodules } = state.record;
  if (holder !== "nobody" || !existsSync(join(layout.work, ".gitmodules"))) return;
  const entries = fields((await mirror.repository.git(["ls-tree", "-r", "-z", head])).out);
  const links = entries.filter((entry) => entry.startsWith(`${SUBMODULE_MODE} `));
  if (links.length === 0 || links.join("\n") === submodules) return;
  const [listed, trusted] = await Promise.all([disk, base].map((at) => mirror.readFile(at, ".gitmodules")));
  if (listed !== trusted) {
    return warn("The submodules were not fetched, because the run's .gitmodules is not the base's.");
  }

  state.renewDotGit();
  await rm(join(layout.work, ".git/modules"), { recursive: true, force: true });
  for (const link of links) {
    const folder = join(layout.work, link.slice(link.indexOf("\t") + 1));
    if (real(dirname(folder)) !== dirname(folder)) continue;
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder);
  }

  const { url, env } = remoteEnv(await mirror.remote(), host);
  // Only a repository on this machine may name others on this machine.
  const settings = {
    "remote.origin.url": url,
    "protocol.file.allow": isOnThisMachine(url) ? "always" : "never",
  };
  try {
    const update = ["submodule", "update", "--quiet", "--init", "--recursive"];
    await runGit(update, {
      cwd: layout.work,
      env: withSettings({ ...env, [layout.mark]: "1" }, settings),
      signal,
      timeoutMs: TRANSFER_TIMEOUT_MS,
    });
    // What setup built in the old folders went with them.
    state.save({ submodules: links.join("\n"), setups: {} });
  } catch (error) {
    if (!(error instanceof GitError) || error.kind === "aborted") throw error;
    throw missing(error, head === base);
  }
}

/** No agent is paid to work without them. A commit that is not published says so in ways that no list holds. */
function missing(error: GitError, isOnBase: boolean): RemoteError {
  const isOutage = classifyFailure(error.message, error.kind !== "failed").failure === "unavailable";
  const failure = isOnBase ? "refused" : "change-refused";
  const remedy = 'Give your git access to it, or set "update = none" for it in .gitmodules.';
  return new RemoteError(
    `A submodule cannot be fetched. ${isOutage ? "" : remedy}\n${error.message}`,
    isOutage ? "unavailable" : failure,
  );
}
