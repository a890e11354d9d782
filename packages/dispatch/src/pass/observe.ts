// Reads the store and the forges for one pass. It changes nothing, and nothing changes what it gives.
import { issueOf, isUnfinished, nameOf, type Run } from "@nightloom/runs";
import { catchForgeError } from "../catch-forge-error.ts";
import { QUEUE_LABEL } from "../labels.ts";
import { resolvedSettings } from "../make-run.ts";
import type { Repo, Site } from "../site.ts";
import { isMergedIntoStack } from "../stack/plan-restack.ts";
import { type ForgeSnapshot, type Listed, readForges } from "./read-forges.ts";
import type { RunFacts } from "./reconcile.ts";

/** A run that is active or is the latest of a queued issue. It has no `facts` when its forge could not be read. */
export type ObservedRun = Readonly<{ run: Run; repo: Repo; facts?: RunFacts | undefined }>;

export type Observation = Readonly<ForgeSnapshot & { now: number; runs: readonly ObservedRun[] }>;

/** A task that has ended stays in sight over a weekend. */
const TASK_SHOWN_MS = 3 * 86_400_000;

export async function observe(site: Site): Promise<Observation> {
  // Runs first: then what the forge shows is never older than what a settled run has put there.
  const [active, now] = await Promise.all([site.store.runs.active(), site.store.now()]);
  const snapshot = await readForges(site.repos);
  const listed = new Map(snapshot.listed.map((each) => [`${each.repo.tracker.name}#${each.number}`, each]));
  const settings = new Map(site.repos.map((repo) => [repo, resolvedSettings(site, repo)]));
  const problems = [...snapshot.problems];

  const runs: ObservedRun[] = [];
  for (const run of [...active, ...(await restingRuns(site, snapshot.listed, active))]) {
    const repo = site.repos.find(({ name }) => name === run.repo);
    if (!repo) continue;
    const entry = listed.get(`${repo.tracker.name}#${issueOf(run)}`);
    const reading = snapshot.pulls.has(repo) ? readFacts(snapshot, { run, repo, entry, now }) : undefined;
    const read = await catchForgeError(Promise.resolve(reading), ({ message }): undefined => {
      problems.push({ message: `${nameOf(run)}: ${message}` });
    });
    runs.push({ run, repo, facts: read && { ...read, settings: settings.get(repo) ?? {} } });
  }
  return { ...snapshot, problems, now, runs };
}

/** The latest runs of queued issues that are not active. */
async function restingRuns({ store }: Site, listed: Listed[], active: Run[]): Promise<Run[]> {
  const known = new Set(active.map(nameOf));
  const runs: Run[] = [];
  for (const [repo, entries] of Map.groupBy(listed, ({ repo }) => repo.name)) {
    const issues = entries.map(({ number }) => number).filter((issue) => !known.has(nameOf({ repo, issue })));
    runs.push(...(await store.runs.latest(repo, issues)));
  }
  return runs;
}

type Asked = { run: Run; repo: Repo; entry: Listed | undefined; now: number };

async function readFacts(snapshot: ForgeSnapshot, asked: Asked): Promise<Omit<RunFacts, "settings">> {
  const { run, repo, entry } = asked;
  const { branch } = run.work;
  // A list may lag or skip an entry between its pages, so what is missing from one is asked for by name.
  const isMissing =
    run.pullRequest?.state === "open" && !snapshot.pulls.get(repo)?.some((pull) => pull.branch === branch);
  const found = isMissing ? await repo.forge.findPullRequest(branch) : undefined;
  // One that the forge closed with its base is pointed at another.
  // One that was merged into the branch under it ends only when its change has reached the base.
  const isUnended = found?.orphaned || (run.stack && isMergedIntoStack(found));
  const pullState = isMissing && !isUnended ? (found?.state ?? "closed") : "open";

  const wanted = await isWanted(asked);
  const readsAnswers = run.status.kind === "blocked" && wanted && entry;
  const comments = readsAnswers ? await snapshot.comments(repo.tracker, entry.number) : [];
  return {
    pullEnded: pullState === "open" ? undefined : pullState,
    wanted,
    comments: Array.isArray(comments) ? comments : [],
  };
}

async function isWanted({ run, repo, entry, now }: Asked): Promise<boolean> {
  const number = issueOf(run);
  if (number === undefined) {
    const isUnderWay = isUnfinished(run) || run.pullRequest?.state === "open";
    return isUnderWay || (run.wanted && now - run.updatedAt < TASK_SHOWN_MS);
  }
  // Its labels may now send it to another repository.
  if (entry) return entry.kind !== "issue" || entry.repo === repo;
  if (!isUnfinished(run)) return false;
  const issue = await repo.tracker.forge.getIssue(number);
  return issue?.state === "open" && issue.labels.includes(QUEUE_LABEL);
}
