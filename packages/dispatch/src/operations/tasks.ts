// New work from a person: an issue to queue, or a task that has none.
import type { Run, RunTask } from "@nightloom/runs";
import { QUEUE_LABEL } from "../labels.ts";
import { asPerson } from "../lease.ts";
import { makeRun } from "../make-run.ts";
import {
  type Approach,
  approachOf,
  assess,
  assessors,
  type IssueText,
  type ModelPlan,
} from "../pass/assess.ts";
import { readComments, route } from "../pass/read-forges.ts";
import type { Repo, Site } from "../site.ts";
import { Refused } from "./records.ts";

/** How some work would be run. `wait` says why it has no model just now. */
export type Preview = { repo: string; title: string; approach: Approach; wait: string | undefined };

const LONGEST_TITLE = 100;

async function readTask(
  site: Site,
  repo: Repo,
  text: IssueText,
): Promise<Preview & { task: RunTask; modelPlan: ModelPlan }> {
  const assessed = assess((await assessors(site))(repo), text);
  if ("unroutable" in assessed) throw new Refused(assessed.unroutable);
  const { task, modelPlan } = assessed;
  const { problems } = task.declarations;
  if (problems.length > 0) throw new Refused(problems.map(({ message }) => message).join("\n"));
  const approach = approachOf(task, modelPlan);
  return { repo: repo.name, title: task.title, approach, wait: modelPlan.wait?.reason, task, modelPlan };
}

/** Reads an issue as admission will, and refuses one that it would hold for its declarations. `label` queues it. */
export async function readForQueue(
  site: Site,
  home: Repo,
  number: number,
): Promise<Preview & { label(): Promise<void> }> {
  const { tracker } = home;
  const issue = await tracker.forge.getIssue(number);
  if (issue?.state !== "open") throw new Refused(`${tracker.name} has no open issue #${number}.`);

  const routed = route({ ...issue, trust: { kind: "trusted" }, blockedBy: [] }, home, site.repos);
  if (routed.kind !== "issue") throw new Refused(routed.problem);
  const comments = await readComments(tracker.forge, number);
  return {
    ...(await readTask(site, routed.repo, { ...issue, comments })),
    label: () => asPerson(tracker.forge).setLabels(number, { add: [QUEUE_LABEL], byUser: true }),
  };
}

/** Reads the text of `conductor do`. `store` makes its run, which the next pass admits as it would an issue. */
export async function readText(
  site: Site,
  repo: Repo,
  { text, chain }: { text: string; chain: string | undefined },
): Promise<Preview & { store(): Promise<Run> }> {
  const title = text.trim().split("\n")[0]?.slice(0, LONGEST_TITLE).toWellFormed();
  if (!title) throw new Refused("The task is empty. Say what to do, in quotes.");
  const labels = chain ? [`chain:${chain.toLowerCase()}`] : [];
  // Even one line may be a declaration, so the whole text is read as the body.
  const { task, modelPlan, ...preview } = await readTask(site, repo, {
    title,
    body: text,
    labels,
    comments: [],
  });
  return {
    ...preview,
    store() {
      if (modelPlan.wait && !modelPlan.wait.until) throw new Refused(modelPlan.wait.reason);
      return storeTask(site, repo, { ...task, body: title === text.trim() ? "" : text });
    },
  };
}

async function storeTask(site: Site, repo: Repo, task: RunTask): Promise<Run> {
  const run = await site.store.runs.create(makeRun(site, repo, { subject: { kind: "task" }, task }));
  if (!run) throw new Refused("A run with the same id was stored just now. Try again.");
  return run;
}
