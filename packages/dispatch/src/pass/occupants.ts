// What already occupies files, workers and money.
import type { LiveRun, OpenPullRequest } from "@nightloom/admission";
import {
  isNew,
  isReadOnly,
  isUnfinished,
  type JobName,
  jobOf,
  type Layer,
  nameOf,
  type Run,
} from "@nightloom/runs";
import type { Store } from "@nightloom/store";
import { catchForgeError } from "../catch-forge-error.ts";
import type { Problem } from "../cluster/cluster.ts";
import type { Observation } from "./observe.ts";
import type { QueueEntry } from "./queue-entries.ts";

type Ref = JobName & { tracker: string };

const stackedOn = (run: Run | undefined): number[] | undefined => run?.stack?.below.map(({ issue }) => issue);

/** The pull requests that are ready and looked after, so that others may start on them, by `nameOf`. */
export function finishedLayers({ runs, pulls }: Observation): Map<string, Layer> {
  const layers = new Map<string, Layer>();
  for (const { run, repo, facts } of runs) {
    const { status, subject, work, retry, stack } = run;
    const isReady = status.kind === "ready" && work.base && !retry && !stack?.held && facts?.wanted;
    const pull = isReady && pulls.get(repo)?.find(({ branch }) => branch === work.branch);
    if (pull && !pull.draft && subject.kind === "issue")
      layers.set(nameOf(run), { issue: subject.number, branch: work.branch, url: pull.url });
  }
  return layers;
}

export async function liveRuns(
  { spend }: Pick<Store, "spend">,
  seen: Observation,
  atWork: ReadonlySet<string>,
): Promise<LiveRun<Ref>[]> {
  const live = seen.runs.filter(({ run }) => atWork.has(run.id) || (isUnfinished(run) && !isNew(run)));
  const spent = await spend.byRun(live.map(({ run }) => run.id));
  return live.map(({ run, repo }) => ({
    ...jobOf(run),
    tracker: repo.tracker.name,
    lane: run.task.declarations.lane?.files,
    touched: [...run.work.files, ...run.touched],
    parent: run.task.parent,
    stackedOn: stackedOn(run),
    parked: !atWork.has(run.id),
    readOnly: isReadOnly(run.task.chain.steps),
    stillToSpend: atWork.has(run.id) ? Math.max(0, run.task.estimate - (spent.get(run.id) ?? 0)) : 0,
  }));
}

/** Our open pull requests, and a problem for each whose files could not be read. */
export async function openPullRequests(
  seen: Observation,
  entries: QueueEntry[],
  finished: ReadonlyMap<string, Layer>,
): Promise<{ open: OpenPullRequest<Ref>[]; problems: Problem[] }> {
  const queued = new Map(entries.map((entry) => [nameOf(entry), entry]));
  const withPulls = seen.runs.filter(({ run }) => isUnfinished(run) || run.pullRequest);
  const runs = new Map(withPulls.map(({ run }) => [`${run.repo} ${run.work.branch}`, run]));
  const open: OpenPullRequest<Ref>[] = [];
  const problems: Problem[] = [];

  for (const [repo, pulls] of seen.pulls) {
    for (const pull of pulls) {
      const run = runs.get(`${repo.name} ${pull.branch}`);
      if (run?.pullRequest?.state === "merged") continue;
      const job = { repo: repo.name, issue: pull.issue ?? run?.id ?? pull.branch };
      const entry = queued.get(nameOf(job));
      // A new run takes over the pull request, which must then not hold its own issue.
      const isReplaced = entry?.previous !== undefined && !entry.resumes;
      const unreadable = ({ message }: Error): undefined => {
        const why = `The files of ${pull.branch} could not be read, so only its declared lane counts`;
        problems.push({ message: `${why}: ${message}` });
      };
      open.push({
        ...job,
        tracker: repo.tracker.name,
        name: pull.url.startsWith("http") ? pull.url : pull.branch,
        lane: (run ?? entry)?.task?.declarations.lane?.files,
        touched:
          run?.work.head === pull.head
            ? run.work.files
            : await catchForgeError(repo.forge.listChangedFiles(pull), unreadable),
        givenUp: run && (run.status.kind === "given-up" || isReplaced),
        finished: finished.has(nameOf(job)),
        stackedOn: stackedOn(run),
      });
    }
  }
  return { open, problems };
}
