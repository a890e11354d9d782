import { describe, issueOf, type Run, type RunView } from "@nightloom/runs";
import type { Notification, NotificationKind } from "@nightloom/tracer";

function kindOf({ state, cause, hasFailed }: RunView): NotificationKind | undefined {
  if (cause === "run-budget" || cause === "plan-limit") return "budget-reached";
  if (state === "blocked" || cause === "undecided") return "blocked";
  if (state === "ready") return "pull-request-ready";
  return state !== "parked" && hasFailed ? "failed" : undefined;
}

/** What people are told of a run's state, if anything. The same state at the same commit is told once. */
export function noticeOf(run: Run, shown: RunView): Notification | undefined {
  const kind = kindOf(shown);
  const issue = issueOf(run);
  const url = run.pullRequest?.url ?? run.task.source?.url;
  return (
    kind && {
      kind,
      // A plan's limit holds every run until its reset, and is told once for them all.
      key:
        shown.cause === "plan-limit"
          ? `plan:${shown.wakeAt}`
          : `${run.id}:${run.work.head}:${run.task.comments.filter(({ late }) => !late).length}`,
      title: `${run.repo}${issue ? `#${issue}` : ""} ${run.task.title}`,
      text: [describe(run, shown), shown.stack?.text, shown.advice].filter(Boolean).join("\n"),
      url: url?.startsWith("http") ? url : undefined,
    }
  );
}
