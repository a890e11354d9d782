import { join } from "node:path";
import type { Config, RepoConfig } from "@nightloom/config";

/**
 * Where a local forge keeps its reports, comments and labels. A fleet's machines share the repository and not
 * their state folders, so there it is inside the repository's git folder.
 */
export async function localForgeFolder(
  { name, url }: RepoConfig,
  { stateDir, database }: Pick<Config, "stateDir" | "database">,
): Promise<string> {
  const own = join(stateDir, "forge", name);
  if (!database) return own;
  const { execa } = await import("execa");
  const ask = ["-C", url, "rev-parse", "--path-format=absolute", "--git-common-dir"];
  const { failed, stdout } = await execa("git", ask, { reject: false, env: { GIT_DIR: undefined } });
  // The forge itself says what is wrong with a url that is no repository.
  return failed ? own : join(stdout, "nightloom", name);
}
