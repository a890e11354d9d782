// What a person can do to runs. Each only writes a row; a conductor, now or later, acts on it.
import { issueOf, isUnfinished, type Run, type RunEvent, stateOf } from "@nightloom/runs";
import { eventApplier } from "../apply-event.ts";
import { QUEUE_LABEL } from "../labels.ts";
import type { Site } from "../site.ts";
import { type Records, Refused } from "./records.ts";
import { storeTask } from "./tasks.ts";

type Steered = Pick<Records, "store" | "limits">;

/** Applies an event to a run's newest row, also while a conductor is writing to it. */
export async function amend(
  { store, limits }: Steered,
  id: string,
  eventFor: (run: Run) => RunEvent,
): Promise<Run> {
  const now = await store.now();
  const apply = eventApplier({ limits, clock: () => now }, store.runs);
  for (;;) {
    const run = await store.runs.get(id);
    if (!run) throw new Refused(`There is no run ${id}.`);
    const saved = await apply(run, eventFor(run));
    if (saved) return saved;
  }
}

/** Stops a run and keeps its work. */
export function cancelRun(records: Steered, id: string): Promise<Run> {
  return amend(records, id, (run) => {
    if (!isUnfinished(run)) throw new Refused(`${id} has already ended: it is ${stateOf(run)}.`);
    return { kind: "cancelled", cause: "by-user" };
  });
}

/** Wakes a blocked run with an answer. With none, a held change is allowed as it is. */
export function unblockRun(records: Steered, id: string, answer: string): Promise<Run> {
  return amend(records, id, (run) => {
    const state = stateOf(run);
    if (state !== "blocked" && state !== "parked") throw new Refused(`${id} is ${state}, not blocked.`);
    const comment = { id: `unblock-${run.version}`, author: "A maintainer", body: answer };
    return { kind: "unblocked", answers: answer.trim() ? [comment] : [] };
  });
}

/** Asks for a new run, with new attempts and a new budget, from the kept work or from the base. */
export async function retryRun(site: Site, id: string, from: "kept" | "fresh"): Promise<Run> {
  await refuseReplaced(site, id);
  const run = await amend(site, id, (run) => {
    if (isUnfinished(run)) throw new Refused(`${id} is ${stateOf(run)}. Cancel it first, or let it finish.`);
    if (stateOf(run) === "merged") throw new Refused(`${id} is merged. File a new issue for more work.`);
    return { kind: "retry-asked", from };
  });
  const repo = site.repos.find(({ name }) => name === run.repo);
  if (!repo) throw new Refused(`The repository ${run.repo} is no longer in the configuration.`);
  const number = issueOf(run);
  if (number === undefined) return storeTask(site, repo, run.task, run);

  // Putting the label back here would vouch for whatever a stranger has written into the issue since.
  const issue = await repo.tracker.forge.getIssue(number);
  if (issue?.state === "open" && issue.labels.includes(QUEUE_LABEL)) return run;
  const command = `conductor queue ${number}${site.repos.length > 1 ? ` --repo ${repo.tracker.name}` : ""}`;
  const way = issue?.state === "open" ? "queue it" : "reopen and queue it";
  throw new Refused(`Issue #${number} is closed or not queued. It runs again once you ${way}: ${command}`);
}

/** A pass looks only at an issue's latest run, so a wish on an earlier one would never come true. */
async function refuseReplaced({ store: { runs } }: Steered, id: string): Promise<void> {
  const run = await runs.get(id);
  if (!run?.replaced) return;
  const issue = issueOf(run);
  const [latest] = issue === undefined ? [] : await runs.latest(run.repo, [issue]);
  const way = latest ? `Retry that: conductor retry ${latest.id}` : '"conductor status" lists it.';
  throw new Refused(`${id} has been replaced by a later run. ${way}`);
}

/** Stops new runs and merges, in one repository or in all. */
export function pauseWork({ store }: Steered, repo: string | undefined): Promise<void> {
  return store.controls.update("paused", ({ all, repos }) =>
    repo ? { all, repos: [...new Set([...repos, repo])] } : { all: true, repos },
  );
}

export function resumeWork({ store }: Steered, repo: string | undefined): Promise<void> {
  return store.controls.update("paused", ({ all, repos }) => {
    if (repo && all) throw new Refused('All work is paused. Run "conductor resume" with no --repo.');
    return { all: false, repos: repo ? repos.filter((other) => other !== repo) : [] };
  });
}
