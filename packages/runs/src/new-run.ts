import type { NewRun, RunTask } from "./run.ts";
import { DELIVER, firstSteps, thenJudged } from "./steps.ts";
import type { Subject } from "./subject.ts";

/** What a new run is made of. `previous` is the run that it replaces. */
export type RunOrigin = {
  id: string;
  repo: string;
  subject: Subject;
  task: RunTask;
  settings: NewRun["settings"];
  branch: string;
  previous?: NewRun | undefined;
  stack?: NewRun["stack"];
};

/** A run's first row. An issue's run is made when it is admitted, and a task's before. */
export function newRun({ id, repo, subject, task, settings, branch, previous, stack }: RunOrigin): NewRun {
  const { commentsUnread } = task.declarations;
  const run: NewRun = {
    id,
    repo,
    subject,
    task,
    settings,
    status:
      subject.kind === "issue"
        ? { kind: "queued" }
        : { kind: "parked", cause: "new", reason: "It waits for its turn." },
    settled: false,
    wanted: true,
    isRetry: previous !== undefined,
    agenda: { todo: firstSteps(task.chain.steps) },
    work: { branch, parents: [], files: [], checks: [], reviews: [] },
    stack,
    notes: {},
    used: { attempts: 0, failures: 0, continuations: 0, followUps: 0, breaks: 0 },
    attempts: [],
    handled: [],
    warnings: commentsUnread
      ? [`Its comments could not be read, so only its body counts: ${commentsUnread}`]
      : [],
  };
  return previous && previous.pullRequest?.state !== "merged" ? inherit(run, previous) : run;
}

/** A run takes over the branch of the one before it and, unless told not to, the work. */
function inherit(run: NewRun, previous: NewRun): NewRun {
  const { pullRequest, handled, round, notes, agenda } = previous;
  const { branch, base, trunk, head, parents, files, replaces, pushed, shipped, reviews } = previous.work;
  const onBranch = {
    ...run,
    ...(pullRequest?.state === "open" && { pullRequest, handled, round }),
    work: { ...run.work, branch, earlierBase: base?.commit },
  };
  if (previous.retry === "fresh") return onBranch;
  // A plan that stood alone is what a later build of the same issue should follow.
  if (files.length === 0) return { ...onBranch, notes: { scout: notes.scout, plan: notes.plan } };

  const kept = {
    ...onBranch,
    notes,
    title: previous.title,
    work: { ...run.work, branch, base, trunk, head, parents, files, replaces, pushed },
  };
  // It keeps its verdict and its used attempts, so it ends as the same draft. `deliver` finds the new base.
  if (previous.retry === "moved") {
    const { work, used, warnings } = previous;
    return { ...kept, work, used, warnings, agenda: { todo: [{ kind: "prepare" }, DELIVER] } };
  }
  // Only the verdict is missing, so no builder is paid.
  if (previous.status.kind === "undecided")
    return { ...kept, agenda: { todo: thenJudged(run.task.chain.steps, { kind: "prepare" }) } };
  const asked = [agenda.followUp?.request, agenda.feedback].filter(Boolean).join("\n\n");
  const findings = shipped === head ? undefined : reviews.at(-1)?.feedback;
  return { ...kept, agenda: { ...run.agenda, feedback: asked || findings } };
}
