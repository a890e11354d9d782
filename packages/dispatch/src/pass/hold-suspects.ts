import { jobOf, nameOf, type Run } from "@nightloom/runs";
import type { QueueEntry } from "./queue-entries.ts";
import type { Hold } from "./sort-queue.ts";

/** Runs that were at work when a conductor crashed go on one at a time, so that a second crash shows whose it is. */
export function holdSuspects(all: QueueEntry[], atWork: Run[]): { entries: QueueEntry[]; holds: Hold[] } {
  const waiting = all.filter(({ previous, resumes }) => resumes && previous?.suspect);
  const first = atWork.find(({ suspect }) => suspect) ?? waiting[0]?.previous;
  if (!first) return { entries: all, holds: [] };

  const held = waiting.filter(({ previous }) => previous?.id !== first.id);
  const detail = `The conductor crashed while it had both this run and ${nameOf(first)}, so they go on in turn.`;
  return {
    entries: all.filter((entry) => !held.includes(entry)),
    holds: held.map(({ repo, issue, title }) => ({
      repo,
      issue,
      title,
      reason: "workers",
      detail,
      holder: { kind: "run", ...jobOf(first) },
    })),
  };
}
