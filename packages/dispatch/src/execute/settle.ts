// Makes the world outside agree with a run's row: its working copy, its labels and its comments.

import { existsSync } from "node:fs";
import { isAdmitted, issueOf, isUnfinished, type Run, type RunView, writes } from "@nightloom/runs";
import { type ApplyEvent, eventApplier } from "../apply-event.ts";
import { answerRound } from "../follow/answer-round.ts";
import { QUEUE_LABEL, STATE_LABELS, stateLabel } from "../labels.ts";
import { runPaths } from "../places.ts";
import type { RepoContext } from "../repo-context.ts";
import { noticeOf } from "../text/notice.ts";
import { resultComment } from "../text/status.ts";
import { isTooLarge } from "../too-large.ts";
import { viewAsConductor } from "../viewpoint.ts";
import { commitWork } from "../workspace/make-commit.ts";
import { openCopy, type RunOnMachine, removeCopies, wasLastHere } from "../workspace/open-copy.ts";
import { stopLeftServices } from "../workspace/services.ts";
import { writeStatusComment } from "./status-comment.ts";

/** Each part can be done again, so a crash or a forge that is down only leaves the run unsettled for a later pass. */
export async function settle(parts: RepoContext, given: Run): Promise<Run> {
  const { site, machine, output, lease, repo } = parts;
  const apply = eventApplier(site, lease);
  let run = given;
  if (!isAdmitted(run))
    await stopLeftServices({ machine, repo, run, limits: site.limits }, run.work.head, output);
  if (!isUnfinished(run)) {
    const copy = await copyWithUnkeptWork({ machine, repo, run });
    const saved = copy ? await rescue({ machine, repo, run }, await copy.capture(), apply) : run;
    if (!saved) return given;
    run = saved;
    await removeCopies(machine.stateDir, run);
  }
  const shown = viewAsConductor(site, run);
  const notice = noticeOf(run, shown);
  if (notice) output.tracer.notify(notice);
  await announce(parts, run, shown);
  await answerRound(lease, repo, run);
  return (await apply(run, { kind: "settled" })) ?? run;
}

/** Work that a fleet cannot store stays in this machine's mirror, and the run says so. */
async function rescue(here: RunOnMachine, tree: string, apply: ApplyEvent): Promise<Run | undefined> {
  const { machine, run } = here;
  const commit = await commitWork(here, tree);
  return apply(run, { kind: "work-rescued", commit }).catch(async (error: unknown) => {
    if (!isTooLarge(error)) throw error;
    const text = `Its last work is too large for the database. It is the commit ${commit?.head} in the mirror on ${machine.name}.`;
    return apply(run, { kind: "warned", text }, { kind: "work-rescued", commit: undefined });
  });
}

/** The working copy in which an agent was writing when its run was ended from outside. */
async function copyWithUnkeptWork(
  here: RunOnMachine,
): Promise<Awaited<ReturnType<typeof openCopy>> | undefined> {
  const { machine, run } = here;
  const { head } = run.work;
  const { copy, candidateCopy } = runPaths(machine.stateDir, run);
  const folder = existsSync(candidateCopy) ? candidateCopy : copy;
  const wasWriting = run.agenda.turn !== undefined && writes(run.agenda.todo[0]);
  return head && wasWriting && existsSync(folder) && wasLastHere(run, machine)
    ? openCopy(here, folder, head)
    : undefined;
}

async function announce(parts: RepoContext, run: Run, shown: RunView): Promise<void> {
  const { lease, repo } = parts;
  const issue = issueOf(run);
  const tracker = repo.tracker.forge;
  if (issue === undefined || !(await tracker.getIssue(issue))) return;

  const label = stateLabel(shown);
  const remove = STATE_LABELS.filter((other) => other !== label);
  if (shown.cause === "answered") {
    const result = resultComment(run);
    if (result) await lease.write(tracker, (forge) => forge.upsertComment(issue, `result-${run.id}`, result));
    // An answer leaves the issue open. Without its label it can be queued again, as for a build after a plan.
    remove.push(QUEUE_LABEL);
  }
  try {
    await writeStatusComment(parts, run, shown);
  } finally {
    // A forge that refuses the comment may still take the label.
    await lease.write(tracker, (forge) => forge.setLabels(issue, { add: label ? [label] : [], remove }));
  }
  if (shown.state === "merged") await lease.write(tracker, (forge) => forge.closeIssue(issue));
}
