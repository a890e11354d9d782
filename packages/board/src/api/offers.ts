import {
  type ActionRecord,
  type Cause,
  type Run,
  type RunView,
  waitingAction,
  whyUnfit,
} from "@nightloom/runs";
import type { ActionView, Offer } from "../answers.ts";

/** What the page offers to do with a run, the likeliest first. */
export function offersFor(run: Run, { cause, canRetry }: RunView): Offer[] {
  if (waitingAction(run) || run.retry) return [];
  const offers: Offer[] = [];
  if (!whyUnfit(run, "unblock")) offers.push(unblockingOf(cause));
  offers.push(...(["merge", "change", "cancel"] as const).filter((kind) => !whyUnfit(run, kind)));
  if (canRetry) offers.push("retry");
  // These wait for their turn alone, so there is nothing to wake.
  return cause === "follow-up" || cause === "new" ? offers.filter((offer) => offer !== "wake") : offers;
}

function unblockingOf(cause: Cause | undefined): Offer {
  if (cause === "question" || cause === "cannot-do") return "answer";
  if (cause === "too-large") return "shrink";
  return cause === "approval" ? "allow" : "wake";
}

export function actionView({ action, commit, at, outcome }: ActionRecord): ActionView {
  const text = action.kind === "change" ? action.request : action.kind === "unblock" ? action.answer : "";
  return { kind: action.kind, text: text || undefined, commit, at, ...outcome };
}
