import type { Run } from "@nightloom/store";
import type { Notification, NotificationKind } from "@nightloom/tracer";
import { hasFailed } from "../run/states.ts";
import { describeState } from "./status.ts";

function kindOf(run: Run): NotificationKind | undefined {
  if (run.pullRequest && run.pullRequest.state !== "open") return undefined;
  if (run.cause === "run-budget") return "budget-reached";
  if (run.state === "blocked" || run.cause === "undecided") return "blocked";
  if (run.state === "done") return run.pullRequest && "pull-request-ready";
  return run.state !== "parked" && hasFailed(run) ? "failed" : undefined;
}

/** What people are told of a run's state, if anything. The same state at the same commit is told once. */
export function noticeOf(run: Run): Notification | undefined {
  const kind = kindOf(run);
  const url = run.pullRequest?.url ?? run.task.source?.url;
  return (
    kind && {
      kind,
      key: `${run.id}:${run.head}:${run.task.comments.length}`,
      title: `${run.repo}${run.issue > 0 ? `#${run.issue}` : ""} ${run.task.title}`,
      text: describeState(run),
      url: url?.startsWith("http") ? url : undefined,
    }
  );
}
