import type { TaskComment } from "../conversation.ts";
import type { OutsideEvent, Rules } from "../events.ts";
import type { NewRun } from "../run.ts";
import { isAdmitted, isDelivered, isFinal, isNew, isUnfinished } from "../status.ts";
import { builderOf, type Step, thenJudged } from "../steps.ts";
import { afterRestack } from "./restack.ts";

type Change = Partial<NewRun>;
type Event<Kind> = OutsideEvent & { kind: Kind };

const CANCELLED = {
  "by-user": "A person cancelled it.",
  unqueued: "Its issue was closed, or is no longer labelled for it.",
};

const CRASHED_TWICE =
  "The conductor has died twice while it worked on this run, most likely for want of memory. Its work is kept.";

const APPROVAL = /^\/?approved?[.!]?$/i;

/** What an event from outside a step does to a run. Gives nothing when it does not fit the run's status. */
export function afterOutsideEvent(run: NewRun, event: OutsideEvent, rules: Rules): Change | undefined {
  const { status, agenda } = run;
  switch (event.kind) {
    case "restacked":
      return afterRestack(run, event);
    case "admitted":
      if (!isAdmitted(run) && status.kind !== "parked") return undefined;
      return { status: { kind: "queued" }, settings: event.settings, stack: event.stack ?? run.stack };
    case "taken": {
      if (!isAdmitted(run)) return undefined;
      // An agent's ending is worth nothing without the working copy that holds what it wrote.
      const turn = agenda.turn && !event.hasCopy ? { ...agenda.turn, ending: undefined } : agenda.turn;
      return {
        status: { kind: "running", conductor: event.conductor },
        host: event.host,
        agenda: { ...agenda, turn },
      };
    }
    case "crashed":
      if (!isAdmitted(run)) return undefined;
      if (!run.suspect) return { suspect: true };
      return { status: { kind: "blocked", cause: "crashed", reason: CRASHED_TWICE }, suspect: undefined };
    case "cancelled": {
      if (!isUnfinished(run)) return undefined;
      const { cause } = event;
      return { status: { kind: "cancelled", cause, reason: CANCELLED[cause] }, wanted: cause === "by-user" };
    }
    case "unblocked":
      return afterAnswers(run, event.answers);
    case "settings-changed":
      return afterNewSettings(run, event.settings, rules.now);
    case "follow-up":
      return isDelivered(run) ? afterFollowUp(run, event, rules.limits) : undefined;
    case "pull-request-ended":
      return afterPullRequest(run, event.state);
  }
}

function afterAnswers(run: NewRun, answers: TaskComment[]): Change | undefined {
  const { status, task, agenda, work } = run;
  if (status.kind !== "blocked" && status.kind !== "parked") return undefined;
  const answer = answers.map(({ body }) => body.trim()).join("\n\n");
  const added = answers.map(({ id, author, body }) => ({ id, author, body }));
  const awake: Change = {
    status: { kind: "parked", cause: isNew(run) ? "new" : "follow-up", reason: "A person has answered." },
    task: { ...task, comments: [...task.comments, ...added] },
    used: { ...run.used, breaks: 0 },
  };
  if (status.cause === "question" || status.cause === "cannot-do") {
    const reply = answer
      ? `A maintainer answered:\n${answer}`
      : "No answer is coming. Use your own judgement.";
    const said = status.cause === "question" ? "You asked" : "You said that it cannot be done";
    return { ...awake, agenda: { ...agenda, feedback: `${said}:\n${status.reason}\n\n${reply}` } };
  }
  if (status.cause !== "approval" && !(status.cause === "too-large" && answer)) return awake;
  if (status.cause === "approval" && (answers.length === 0 || APPROVAL.test(answer)))
    return { ...awake, work: { ...work, approved: work.head } };
  const { steps } = task.chain;
  const feedback = `${status.reason}\n\nA maintainer replied:\n${answer}`;
  return { ...awake, agenda: { ...agenda, feedback, todo: thenJudged(steps, builderOf(steps)) } };
}

/** Whatever a run waits for, the person who changed the settings may have mended it. */
function afterNewSettings(run: NewRun, settings: NewRun["settings"], now: number): Change | undefined {
  const { status } = run;
  if (status.kind !== "blocked" && status.kind !== "parked") return undefined;
  const isWaiting = status.kind === "parked" && (status.wakeAt ?? now) > now;
  if (!isWaiting && status.cause !== "broken" && status.cause !== "refused") return undefined;
  const cause = status.kind === "parked" ? status.cause : "broken";
  return {
    status: { kind: "parked", cause, reason: status.reason },
    settings,
    used: { ...run.used, breaks: 0 },
  };
}

function afterFollowUp(run: NewRun, event: Event<"follow-up">, limits: Rules["limits"]): Change {
  const { followUp, reason } = event;
  const handled = [...run.handled, ...event.keys];
  const round = event.threads && { threads: event.threads, from: run.work.pushed };
  const followUps = run.used.followUps + Number(followUp.kind !== "update");
  if (followUp.kind !== "update" && followUps > limits.followUps) {
    return {
      status: {
        kind: "failed",
        cause: "follow-ups",
        reason: `${reason} No follow-up is left (limits.followUps).`,
      },
      agenda: { ...run.agenda, feedback: followUp.request },
      handled,
      round,
    };
  }
  return {
    status: { kind: "parked", cause: "follow-up", reason },
    agenda: { ...run.agenda, followUp, todo: followUpSteps(run, event) },
    used: { ...run.used, attempts: 0, failures: 0, continuations: 0, followUps },
    handled,
    round,
  };
}

function followUpSteps({ task }: NewRun, { followUp, baseCommit }: Event<"follow-up">): Step[] {
  const { steps } = task.chain;
  if (baseCommit) return thenJudged(steps, { kind: "merge", commit: baseCommit, of: "base" });
  return followUp.kind === "verify" ? thenJudged(steps) : thenJudged(steps, builderOf(steps));
}

function afterPullRequest(run: NewRun, state: "merged" | "closed"): Change | undefined {
  if (run.pullRequest?.state !== "open") return undefined;
  const pullRequest = { ...run.pullRequest, state, note: undefined };
  return isFinal(run)
    ? { pullRequest, settled: false }
    : { pullRequest, status: { kind: "done", cause: state } };
}
