import { UsageError } from "@nightloom/cli";
import { cancelRun, retryRun, unblockRun } from "@nightloom/dispatch";

import { findRun } from "../find-run.ts";
import { readLiveness } from "../liveness.ts";
import { chooseRepo, type Globals, type OpenSite, openSite, readConfig, requireRepos } from "../open-site.ts";

/** Opens the installation for one change, and prints what was done and when it takes effect. */
async function steer(options: Globals, change: (site: OpenSite) => Promise<string>): Promise<void> {
  const config = readConfig(options);
  requireRepos(config);
  await using site = await openSite(config);
  const done = await change(site);
  const idle = !(await readLiveness(config, site.store)).running;
  console.log(idle ? `${done} No conductor is running; "conductor run" acts on it.` : done);
}

export function pause(options: Globals): Promise<void> {
  return steer(options, async (site) => {
    const name = options.repo && chooseRepo(site, options.repo).name;
    await site.store.controls.update("paused", ({ all, repos }) =>
      name ? { all, repos: [...new Set([...repos, name])] } : { all: true, repos },
    );
    return `Paused ${name ?? "all work"}: nothing new starts, and what is running goes on.`;
  });
}

export function resume(options: Globals): Promise<void> {
  return steer(options, async (site) => {
    const name = options.repo && chooseRepo(site, options.repo).name;
    await site.store.controls.update("paused", ({ all, repos }) => {
      if (name && all) throw new UsageError('All work is paused. Run "conductor resume" with no --repo.');
      return { all: false, repos: name ? repos.filter((other) => other !== name) : [] };
    });
    return `Resumed ${name ?? "all work"}.`;
  });
}

export function cancel(options: Globals, name: string): Promise<void> {
  return steer(options, async (site) => {
    const { id } = await cancelRun(site, (await findRun(site, name, options.repo)).id);
    return `Cancelled ${id}. Its work is kept.`;
  });
}

export function retry(options: Globals & { fresh?: boolean }, name: string): Promise<void> {
  return steer(options, async (site) => {
    const { id, files } = await retryRun(
      site,
      (await findRun(site, name, options.repo)).id,
      options.fresh ? "fresh" : "kept",
    );
    return `${id} will run again from ${options.fresh || files.length === 0 ? "the base" : "its kept work"}.`;
  });
}

export function unblock(options: Globals, name: string, answer = ""): Promise<void> {
  return steer(options, async (site) => {
    const { id } = await unblockRun(site, (await findRun(site, name, options.repo)).id, answer);
    return `${id} will go on.`;
  });
}
