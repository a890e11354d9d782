import { advice, oneLine } from "@nightloom/cli";
import {
  act,
  awaitOutcome,
  findRun,
  markFinding,
  pauseWork,
  type Records,
  readLiveness,
  resumeWork,
  retryNow,
} from "@nightloom/dispatch";
import type { Action } from "@nightloom/runs";
import { openRecords } from "../open-records.ts";
import { openSite } from "../open-site.ts";
import { chooseRepo, type Globals, readConfigWithRepos } from "../read-config.ts";

type Options = Globals & { commit?: string };

const EXIT_CODES = { done: 0, refused: 1, waiting: 3 };

/** Makes one change to the store. It takes no token, so work can be stopped from any shell. */
async function steer(
  options: Globals,
  change: (records: Records, repo: string | undefined) => Promise<void>,
): Promise<void> {
  const config = readConfigWithRepos(options);
  const repo = options.repo && chooseRepo(config.repos, options.repo).name;
  await using records = await openRecords(config, "write");
  await change(records, repo);
}

/** Says what was done, and when it takes effect. */
async function tell(records: Records, done: string): Promise<void> {
  const { running } = await readLiveness(records);
  console.log(
    oneLine(running ? done : `${done} ${advice('No conductor is running; "conductor run" acts on it.')}`),
  );
}

function actOn(options: Options, name: string, action: Action): Promise<void> {
  return steer(options, async (records, repo) => {
    const { id, repo: own } = await findRun(records, name, repo);
    const outcome = await awaitOutcome(records, id, await act(records, id, action, options));
    const isStored = outcome.state === "waiting" && !(await readLiveness(records)).running;
    if (!isStored) process.exitCode = EXIT_CODES[outcome.state];
    if (outcome.state === "refused") console.error(oneLine(advice(outcome.detail)));
    else if (records.repos.some((each) => each.name === own)) await tell(records, outcome.detail);
    else console.log(oneLine(outcome.detail));
  });
}

export function pause(options: Globals): Promise<void> {
  return steer(options, async (records, repo) => tell(records, await pauseWork(records, repo)));
}

export function resume(options: Globals): Promise<void> {
  return steer(options, async (records, repo) => tell(records, await resumeWork(records, repo)));
}

export function cancel(options: Options, name: string): Promise<void> {
  return actOn(options, name, { kind: "cancel" });
}

export function unblock(options: Options, name: string, answer = ""): Promise<void> {
  return actOn(options, name, { kind: "unblock", answer });
}

export function change(options: Options, name: string, request: string): Promise<void> {
  return actOn(options, name, { kind: "change", request });
}

export function merge(options: Options, name: string): Promise<void> {
  return actOn(options, name, { kind: "merge" });
}

export function mark(options: Options, name: string, finding: string, truth: string): Promise<void> {
  return steer(options, async (records, repo) => {
    const { id } = await findRun(records, name, repo);
    console.log(oneLine(await markFinding(records, id, { finding, right: truth === "right" }, options)));
  });
}

export async function retry(options: Options & { fresh?: boolean }, name: string): Promise<void> {
  await using site = await openSite(readConfigWithRepos(options));
  const found = await findRun(site, name, options.repo);
  const { id, work } = await retryNow(site, found.id, options.fresh ? "fresh" : "kept", options);
  await tell(
    site,
    `${id} will run again from ${options.fresh || work.files.length === 0 ? "the base" : "its kept work"}.`,
  );
}
