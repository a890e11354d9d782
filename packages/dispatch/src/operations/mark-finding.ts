import { type Run, type Seen, whyMoved } from "@nightloom/runs";
import { readReview } from "./read-run.ts";
import { type Records, Refused } from "./records.ts";

/** Says whether one of a run's findings is right. Later reviews weigh the judges by it, and drop a wrong one. */
export async function markFinding(
  records: Records,
  id: string,
  { finding, right }: { finding: string; right: boolean },
  seen: Seen,
): Promise<string> {
  const run = await records.store.runs.get(id);
  if (!run) throw new Refused(`There is no run ${id}.`);
  const moved = whyMoved(run.work.head, seen.commit);
  if (moved) throw new Refused(moved);

  const wanted = finding.trim().toLowerCase();
  const marked = (await hasFinding(records, run, wanted)) && (await records.store.ledger.mark(wanted, right));
  if (!marked)
    throw new Refused(`${id} has no finding "${finding}". "conductor show ${id}" lists those that stand.`);
  return `Marked ${right ? "right" : "wrong"}: ${marked.title}`;
}

/** A run's row has only the findings that stand. The others are in the saved review. */
async function hasFinding(records: Records, run: Run, finding: string): Promise<boolean> {
  for (const record of run.work.reviews.toReversed()) {
    const { findings } = (await readReview(records, run, record)) ?? record;
    if (findings.some(({ id }) => id === finding)) return true;
  }
  return false;
}
