import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Env, fields, GitError, isolatedEnv, runGit, withSettings } from "@nightloom/git";
import { quote } from "shell-quote";
import type { Mirror } from "../git/mirror.ts";
import { isOnThisMachine, reach } from "../git/remote.ts";
import { real } from "../process/paths.ts";
import type { Layout } from "./layout.ts";
import type { Ledger } from "./ledger.ts";

type Context = {
  layout: Layout;
  ledger: Ledger;
  mirror: Mirror;
  base: string;
  host: Env;
  warn(message: string): void;
};

/**
 * Checks out the submodules, with the user's credentials and so outside the sandbox. That is why it clones
 * only what the base branch lists, and only into folders that it has emptied.
 */
export async function syncSubmodules({ layout, ledger, mirror, base, host, warn }: Context): Promise<void> {
  if (ledger.record.holder !== "nobody" || !existsSync(join(layout.work, ".gitmodules"))) return;
  const { head, disk, submodules } = ledger.record;
  const listing = await runGit(["ls-tree", "-r", "-z", head], { cwd: mirror.folder, env: isolatedEnv(host) });
  const links = fields(listing.out).filter((entry) => entry.startsWith("160000 "));
  if (links.length === 0 || links.join("\n") === submodules) return;
  const [listed, trusted] = await Promise.all([disk, base].map((at) => mirror.readFile(at, ".gitmodules")));
  if (listed !== trusted) {
    return warn("The submodules were not fetched, because the run's .gitmodules is not the base's.");
  }

  ledger.renewDotGit();
  await rm(join(layout.work, ".git/modules"), { recursive: true, force: true });
  for (const link of links) {
    const folder = join(layout.work, link.slice(link.indexOf("\t") + 1));
    if (real(dirname(folder)) !== dirname(folder)) continue;
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder);
  }

  const { url, env } = reach(await mirror.remote(), host);
  // Only a repository on this machine may name others on this machine.
  const settings = {
    "remote.origin.url": url,
    "protocol.file.allow": isOnThisMachine(url) ? "always" : "never",
  };
  try {
    const update = ["submodule", "update", "--quiet", "--init", "--recursive", "--checkout"];
    await runGit(update, { cwd: layout.work, env: withSettings({ ...env, [layout.mark]: "1" }, settings) });
    ledger.save({ submodules: links.join("\n") });
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    warn(`The submodules are missing: ${error.message}`);
  }
}

const LOOK_INSIDE = `look() (
  cd "./$3" && [ -e .git ] || exit
  [ -z "$(git rev-list -1 HEAD --not "$2" --remotes --tags)" ] || git reset --quiet --soft "$2"
  [ -z "$(git status --porcelain --untracked-files=no)" ] || echo "edited $1"
)`;

/**
 * Edits inside a submodule are never pushed, so this names them, and takes back a commit of them: a link to it
 * would break every clone. The agent has had these repositories, so git runs in them as the agent did.
 */
export async function disownSubmoduleEdits(
  { ledger, warn }: Context,
  runInSandbox: (script: string) => Promise<{ output: string }>,
): Promise<void> {
  const links = [...(ledger.record.submodules ?? "").matchAll(/^160000 commit (\w+)\t(.*)/gm)];
  if (links.length === 0) return;
  const calls = links.map(([, commit = "", path = ""], at) => quote(["look", String(at), commit, path]));
  const { output } = await runInSandbox([LOOK_INSIDE, ...calls].join("\n"));
  for (const [, at] of output.matchAll(/^edited (\d+)$/gm)) {
    const path = links[Number(at)]?.[2];
    warn(`The edits inside the submodule ${path} are no part of this change, though its checks saw them.`);
  }
}
