// Puts each queued issue and each waiting run in the form that admission weighs.
import type { QueuedIssue } from "@nightloom/admission";
import {
  isNew,
  isReadOnly,
  type JobName,
  jobOf,
  type Run,
  type RunTask,
  recordedCost,
  roleOf,
} from "@nightloom/runs";
import { catchForgeError } from "../catch-forge-error.ts";
import { readIssue } from "../conversation/read-issue.ts";
import type { IssueHome, Repo } from "../site.ts";
import { type Assessor, assess, type ModelPlan, planModels } from "./assess.ts";
import type { ForgeSnapshot, Listed } from "./read-forges.ts";

/** Something that may start: a new run of `task`, or `previous` itself if that is unfinished. */
export type QueueEntry = QueuedIssue<JobName & { tracker: string }> & {
  of: Repo;
  title: string;
  task?: RunTask;
  modelPlan?: ModelPlan;
  /** Gives a new task with its comments, links and images. It costs requests, so no poll calls it. */
  readWhole?(): Promise<RunTask>;
  previous?: Run | undefined;
  /** What it starts on top of, once it is admitted. */
  stack?: Run["stack"];
};

export function entryOf(repo: Repo, issue: JobName["issue"], title: string): QueueEntry {
  return { repo: repo.name, tracker: repo.tracker.name, issue, of: repo, title };
}

function withTask(repo: Repo, issue: JobName["issue"], task: RunTask, modelPlan: ModelPlan): QueueEntry {
  const { title, declarations, parent, chain, estimate } = task;
  return {
    ...entryOf(repo, issue, title),
    task,
    modelPlan,
    declarations,
    parent,
    estimate,
    readOnly: isReadOnly(chain.steps),
    noModel: modelPlan.wait,
  };
}

/** A stored run that waits to go on. Only its next paid step needs a model now. */
export function resuming(assessor: Assessor, run: Run, labels: string[]): QueueEntry {
  const paid = run.agenda.todo.filter((step) => roleOf(step));
  const modelPlan = planModels(assessor, run.task, { steps: paid.slice(0, 1), failures: run.used.failures });
  return {
    ...withTask(assessor.repo, jobOf(run).issue, run.task, modelPlan),
    labels,
    previous: run,
    estimate: paid.length > 0 ? Math.max(0, run.task.estimate - recordedCost(run)) : 0,
    // A task is stored before it is admitted, so it must still wait for its lane.
    resumes: !isNew(run),
  };
}

/** Reads issues that ask for a new run. The state of each dependency is asked for once. */
export function newIssueReader(
  snapshot: ForgeSnapshot,
): (assessor: Assessor, listed: Listed & { kind: "issue" }) => Promise<QueueEntry> {
  type State = NonNullable<QueuedIssue["dependencies"]>[number]["state"];
  const states = new Map<string, State>(
    snapshot.listed.map(({ repo, number }) => [`${repo.tracker.name}#${number}`, "open"]),
  );

  async function stateOf(tracker: IssueHome, number: number): Promise<State> {
    const key = `${tracker.name}#${number}`;
    if (!states.has(key)) {
      const asking = tracker.forge.getIssue(number).then((issue): State => issue?.state ?? "missing");
      states.set(key, await catchForgeError(asking, (): State => "unknown"));
    }
    return states.get(key) ?? "unknown";
  }

  return async (assessor, { repo, issue }) => {
    const source = { url: issue.url, reference: issue.reference };
    const comments = await snapshot.comments(repo.tracker, issue.number);
    const assessed = assess(assessor, { ...issue, source, comments });
    if ("unroutable" in assessed) return { ...entryOf(repo, issue.number, issue.title), ...assessed };

    const dependencies = issue.blockedBy.map(({ number }): { issue: number; state: State } => ({
      issue: number,
      state: "open",
    }));
    for (const number of assessed.task.declarations.dependsOn?.issues ?? []) {
      dependencies.push({ issue: number, state: await stateOf(repo.tracker, number) });
    }
    return {
      ...withTask(repo, issue.number, assessed.task, assessed.modelPlan),
      labels: issue.labels,
      dependencies,
      readWhole: async () => ({
        ...assessed.task,
        ...(await readIssue(repo.tracker.forge, issue, Array.isArray(comments) ? comments : [])),
      }),
    };
  };
}
