// Does what a person asked for and only a conductor can do, since it has the forge's token.

import { ForgeError } from "@nightloom/forge";
import {
  type ActionRecord,
  issueOf,
  jobOf,
  type Run,
  waitingAction,
  whyMoved,
  whyUnfit,
} from "@nightloom/runs";
import { eventApplier } from "../apply-event.ts";
import { retryTask } from "../make-run.ts";
import type { RepoContext } from "../repo-context.ts";
import { askForChange } from "./change.ts";
import { mergedInto, mergeForPerson } from "./merge.ts";
import { type Carried, done, refused } from "./outcomes.ts";
import { retryIssue } from "./retry.ts";

/**
 * Carries out a run's waiting action, and stores its outcome with its effect. After a crash it is safe to repeat.
 * While the forge is away this throws, and the action goes on waiting.
 */
export async function carryOutAction(parts: RepoContext, run: Run, wanted: boolean): Promise<Run> {
  const { site, output, lease } = parts;
  const waiting = waitingAction(run);
  if (!waiting) return run;
  const carried = await attempt(parts, run, waiting, wanted).catch((error: unknown) => {
    if (error instanceof ForgeError && error.kind === "refused") return refused(error.message);
    throw error;
  });
  if (!carried) return (await site.store.runs.get(run.id)) ?? run;

  const { outcome, events } = carried;
  const text = `a person's ${waiting.action.kind} is ${outcome.state}. ${outcome.detail}`;
  output.report({ ...jobOf(run), level: outcome.state === "done" ? "step" : "warning", text });
  return (
    (await eventApplier(site, lease)(run, ...events, { kind: "acted", record: { ...waiting, outcome } })) ??
    run
  );
}

/** Gives nothing when there is nothing to store on this run. */
async function attempt(
  parts: RepoContext,
  run: Run,
  { action, commit }: ActionRecord,
  wanted: boolean,
): Promise<Carried | undefined> {
  const { site, repo } = parts;
  if (action.kind === "retry") {
    const unfit = whyUnfit(run, action.kind);
    if (unfit) return refused(unfit);
    const issue = issueOf(run);
    if (issue !== undefined) return retryIssue(site, repo, issue);
    await retryTask(site, repo, run);
    return undefined;
  }
  const pull = await repo.forge.findPullRequest(run.work.branch);
  const moved = whyMoved(pull?.head || run.work.head, commit) ?? whyMoved(run.work.head, commit);
  // The conductor may have died between the merge and its record.
  if (pull?.state === "merged" && action.kind === "merge" && !moved)
    return done(mergedInto(pull.base, commit), { kind: "pull-request-ended", state: "merged" });
  if (pull?.state !== "open") return refused(`Its pull request is ${pull?.state ?? "gone"}.`);
  const obstacle = moved ?? whyUnfit(run, action.kind);
  if (obstacle) return refused(obstacle);

  return action.kind === "change"
    ? askForChange(parts, { run, pull, request: action.request, wanted })
    : mergeForPerson(parts, { run, pull, commit });
}
