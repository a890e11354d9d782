// Sorts the queue into what admission must weigh, and what its own last run, its forge or its author holds.
import { type HoldRecord, isDue, issueOf, nameOf, type Run } from "@nightloom/runs";
import { catchForgeError } from "../catch-forge-error.ts";
import { takenBy } from "../conversation/taken.ts";
import { QUEUE_LABEL } from "../labels.ts";
import type { IssueHome, Repo, Site } from "../site.ts";
import { viewAsConductor } from "../viewpoint.ts";
import { assessors } from "./assess.ts";
import type { Observation } from "./observe.ts";
import { entryOf, newIssueReader, type QueueEntry, resuming } from "./queue-entries.ts";
import type { Listed } from "./read-forges.ts";
import { type Standing, standingOf } from "./standing.ts";

/** A hold, before it is known since when it has stood. */
export type Hold = Omit<HoldRecord, "since">;

export async function sortQueue(
  site: Site,
  seen: Observation,
  atWork: ReadonlySet<string>,
): Promise<{ entries: QueueEntry[]; holds: Hold[] }> {
  const assessorOf = await assessors(site);
  const runs = new Map(seen.runs.map(({ run }) => [nameOf(run), run]));
  const readNewIssue = newIssueReader(seen);

  async function weigh({ repo, number }: Listed, run: Run | undefined, labels: string[]): Promise<Standing> {
    if (!run) return { kind: "new" };
    const shown = viewAsConductor(site, run, { flags: site.flags });
    const circumstances = { shown, now: seen.now, isAtWork: atWork.has(run.id) };
    const standing = standingOf(run, { ...circumstances, labels });
    if (standing.kind !== "new" || standing.used || run.retry) return standing;
    return standingOf(run, { ...circumstances, labels: await labelsNow(repo, number) });
  }

  const closing = new Map<IssueHome, ReturnType<IssueHome["forge"]["listClosingPulls"]>>();

  async function findTaken({
    repo: { tracker },
    issue,
  }: Listed & { kind: "issue" }): Promise<Pick<Hold, "reason" | "detail"> | undefined> {
    const asking = closing.get(tracker) ?? tracker.forge.listClosingPulls();
    closing.set(tracker, asking);
    const pulls = await catchForgeError(asking, ({ message }) => message);
    if (typeof pulls === "string")
      return { reason: "forge", detail: `The pull requests cannot be read: ${pulls}` };
    const comments = await seen.comments(tracker, issue.number);
    return takenBy(
      issue.assignees ?? [],
      pulls.get(issue.number) ?? [],
      Array.isArray(comments) ? comments : [],
    );
  }

  async function sort(listed: Listed): Promise<QueueEntry | Hold> {
    const { repo, number: issue } = listed;
    if (listed.kind !== "issue")
      return { ...entryOf(repo, issue, listed.title), [listed.kind]: listed.problem };
    const { title, labels, trust } = listed.issue;
    const job = { repo: repo.name, issue, title };
    const hold = (reason: string, detail: string): Hold => ({
      ...job,
      reason,
      detail,
      holder: { kind: "person" },
    });
    if (!seen.pulls.has(repo)) return hold("forge", `The forge of ${repo.name} cannot be read.`);

    const previous = runs.get(nameOf(job));
    const standing = await weigh(listed, previous, labels);
    if (standing.kind === "held") return { ...job, ...standing.hold };
    // A run that goes on keeps the text that it started with, whoever has edited the issue since.
    if (standing.kind === "resume" && previous) return resuming(assessorOf(repo), previous, labels);
    if (standing.kind !== "new") return entryOf(repo, issue, title);
    if (trust.kind !== "trusted")
      return hold(trust.kind === "edited-by-stranger" ? "untrusted-edit" : "untrusted", trust.detail);
    const foreign = listed.issue.blockedBy.find(({ repository }) => repository);
    if (foreign)
      return hold("dependency", `It is blocked by ${foreign.repository}#${foreign.number}, which is open.`);
    const taken = await findTaken(listed);
    if (taken) return hold(taken.reason, taken.detail);
    return { ...(await readNewIssue(assessorOf(repo), listed)), previous, used: standing.used };
  }

  const entries: QueueEntry[] = [];
  const holds: Hold[] = [];
  for (const listed of seen.listed) {
    const sorted = await sort(listed);
    if ("of" in sorted) entries.push(sorted);
    else holds.push(sorted);
  }
  for (const { run, repo } of seen.runs) {
    const isWaitingTask = issueOf(run) === undefined && !atWork.has(run.id) && isDue(run, seen.now);
    if (isWaitingTask && !run.stack?.held) entries.push(resuming(assessorOf(repo), run, []));
  }
  return { entries, holds };
}

/** A list may lag behind the labels that a run has just set, and here that would pay for a whole new run. */
async function labelsNow({ tracker }: Repo, number: number): Promise<string[] | undefined> {
  // Without an answer the issue stays held, and the next pass asks again.
  const issue = await catchForgeError(tracker.forge.getIssue(number), () => undefined);
  return issue?.labels.includes(QUEUE_LABEL) ? issue.labels : undefined;
}
