import { setTimeout as sleep } from "node:timers/promises";
import { oneLine } from "@nightloom/cli";
import {
  act,
  findRun,
  markFinding,
  pauseWork,
  type Records,
  readLiveness,
  resumeWork,
  retryNow,
} from "@nightloom/dispatch";
import { type Action, type ActionRecord, actionsOf } from "@nightloom/runs";
import { openRecords } from "../open-records.ts";
import { chooseRepo, type Globals, openSite, readConfig, requireRepos } from "../open-site.ts";

type Options = Globals & { commit?: string };

const PATIENCE_MS = 60_000;
const EXIT_CODES = { done: 0, refused: 1, waiting: 3 };

/** Makes one change to the store. It takes no token, so work can be stopped from any shell. */
async function steer(
  options: Globals,
  change: (records: Records, repo: string | undefined) => Promise<void>,
): Promise<void> {
  const config = readConfig(options);
  requireRepos(config);
  const repo = options.repo && chooseRepo({ config, repos: config.repos }, options.repo).name;
  await using records = await openRecords(config, { readOnly: false });
  await change(records, repo);
}

/** Says what was done, and when it takes effect. */
async function tell(records: Records, done: string): Promise<void> {
  const { running } = await readLiveness(records);
  console.log(oneLine(running ? done : `${done} No conductor is running; "conductor run" acts on it.`));
}

function actOn(options: Options, name: string, action: Action): Promise<void> {
  return steer(options, async (records, repo) => {
    const { id } = await findRun(records, name, repo);
    const { outcome } = await awaitOutcome(records, id, await act(records, id, action, options));
    const isStored = outcome.state === "waiting" && !(await readLiveness(records)).running;
    if (!isStored) process.exitCode = EXIT_CODES[outcome.state];
    if (outcome.state === "refused") console.error(oneLine(outcome.detail));
    else await tell(records, outcome.detail);
  });
}

/** Gives a running conductor a while to carry the action out. */
async function awaitOutcome(records: Records, id: string, asked: ActionRecord): Promise<ActionRecord> {
  const until = performance.now() + PATIENCE_MS;
  let record = asked;
  while (record.outcome.state === "waiting" && performance.now() < until) {
    if (!(await readLiveness(records)).running) break;
    await sleep(250);
    const run = await records.store.runs.get(id);
    record = (run && actionsOf(run).find(({ stamp }) => stamp === asked.stamp)) ?? record;
  }
  return record;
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
  const config = readConfig(options);
  requireRepos(config);
  await using site = await openSite(config);
  const found = await findRun(site, name, options.repo);
  const { id, work } = await retryNow(site, found.id, options.fresh ? "fresh" : "kept", options);
  await tell(
    site,
    `${id} will run again from ${options.fresh || work.files.length === 0 ? "the base" : "its kept work"}.`,
  );
}
