import {
  cancelRun,
  findRun,
  pauseWork,
  type Records,
  readLiveness,
  resumeWork,
  retryRun,
  unblockRun,
} from "@nightloom/dispatch";
import { openRecords } from "../open-records.ts";
import { chooseRepo, type Globals, openSite, readConfig, requireRepos } from "../open-site.ts";

/** Makes one change to the store. It takes no token, so work can be stopped from any shell. */
async function steer(
  options: Globals,
  change: (records: Records, repo: string | undefined) => Promise<string>,
): Promise<void> {
  const config = readConfig(options);
  requireRepos(config);
  const repo = options.repo && chooseRepo({ config, repos: config.repos }, options.repo).name;
  await using records = await openRecords(config, { readOnly: false });
  await tell(records, await change(records, repo));
}

/** Says what was done, and when it takes effect. */
async function tell(records: Records, done: string): Promise<void> {
  const { running } = await readLiveness(records);
  console.log(running ? done : `${done} No conductor is running; "conductor run" acts on it.`);
}

export function pause(options: Globals): Promise<void> {
  return steer(options, async (records, repo) => {
    await pauseWork(records, repo);
    return `Paused ${repo ?? "all work"}: nothing new starts, and what is running goes on.`;
  });
}

export function resume(options: Globals): Promise<void> {
  return steer(options, async (records, repo) => {
    await resumeWork(records, repo);
    return `Resumed ${repo ?? "all work"}.`;
  });
}

export function cancel(options: Globals, name: string): Promise<void> {
  return steer(options, async (records, repo) => {
    const { id } = await cancelRun(records, (await findRun(records, name, repo)).id);
    return `Cancelled ${id}. Its work is kept.`;
  });
}

export async function retry(options: Globals & { fresh?: boolean }, name: string): Promise<void> {
  const config = readConfig(options);
  requireRepos(config);
  await using site = await openSite(config);
  const found = await findRun(site, name, options.repo);
  const { id, work } = await retryRun(site, found.id, options.fresh ? "fresh" : "kept");
  await tell(
    site,
    `${id} will run again from ${options.fresh || work.files.length === 0 ? "the base" : "its kept work"}.`,
  );
}

export function unblock(options: Globals, name: string, answer = ""): Promise<void> {
  return steer(options, async (records, repo) => {
    const { id } = await unblockRun(records, (await findRun(records, name, repo)).id, answer);
    return `${id} will go on.`;
  });
}
