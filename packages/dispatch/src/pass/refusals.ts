// A refusal that every run in a repository would meet holds that repository's queue, so that it is paid for once.
import { isUnfinished, nameOf, type Run, type RunEvent } from "@nightloom/runs";
import type { QueueEntry } from "./queue-entries.ts";
import type { Hold } from "./sort-queue.ts";

const LONGEST_REASON = 400;

const isRefused = (run: Run): boolean => run.refusal !== undefined && isUnfinished(run);

/** Holds all that would start in a repository with a refused run, but for the refused runs themselves. */
export function holdRefused(entries: QueueEntry[], runs: Run[]): { entries: QueueEntry[]; holds: Hold[] } {
  const refused = new Map(runs.filter(isRefused).map((run) => [run.repo, run]));
  const sorted = { entries: [] as QueueEntry[], holds: [] as Hold[] };
  for (const entry of entries) {
    const { repo, issue, title, task, previous } = entry;
    const cause = refused.get(repo);
    if (!cause?.refusal || !task || (previous && isRefused(previous))) {
      sorted.entries.push(entry);
      continue;
    }
    const why = cause.refusal.replace(/\s+/g, " ").slice(0, LONGEST_REASON);
    const detail = `The repository refused ${nameOf(cause)}, which must go on first. ${why}`;
    sorted.holds.push({ repo, issue, title, reason: "refused", detail, holder: { kind: "person" } });
  }
  return sorted;
}

/**
 * Trying again costs nothing, since only `prepare` and `deliver` are refused. It is done once for each start of
 * the conductor, and once another run's push has gone through.
 */
export function retryRefused(run: Run, others: Run[], startedAt: number): RunEvent | undefined {
  if (run.status.kind !== "blocked" || run.status.cause !== "refused") return undefined;
  const hasPushedSince = ({ repo, pullRequest }: Run) =>
    repo === run.repo && (pullRequest?.pushedAt ?? 0) > run.updatedAt;
  const mayHavePassed = run.updatedAt < startedAt || others.some(hasPushedSince);
  return mayHavePassed ? { kind: "unblocked", answers: [] } : undefined;
}
