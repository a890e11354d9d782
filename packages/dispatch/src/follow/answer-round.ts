import { isUnfinished, type Run } from "@nightloom/runs";
import type { Lease } from "../lease.ts";
import type { Repo } from "../site.ts";
import { type RoundEnding, writeReplies } from "../text/review-round.ts";

/** Replies to each thread of a round of comments that has ended. Doing it again posts nothing twice. */
export async function answerRound(lease: Pick<Lease, "write">, repo: Repo, run: Run): Promise<void> {
  const { round, work } = run;
  if (!round || isUnfinished(run)) return;
  const pull = await repo.forge.findPullRequest(work.branch);
  if (pull?.state !== "open") return;
  const replies = writeReplies(round, endingOf(run));
  for (const [at, thread] of round.threads.entries())
    await lease.write(repo.forge, (forge) =>
      forge.reply(pull, thread, `reply-${thread.version}`, replies[at] ?? ""),
    );
}

function endingOf({ round, work, status }: Run): RoundEnding {
  if (status.kind === "failed" || status.kind === "cancelled")
    return { kind: "stopped", reason: status.reason };
  return work.pushed && work.pushed !== round?.from
    ? { kind: "pushed", commit: work.pushed }
    : { kind: "unchanged" };
}
