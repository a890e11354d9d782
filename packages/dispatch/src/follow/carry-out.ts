import type { PullRequest } from "@nightloom/forge";
import { jobOf, nameOf, type Run, type RunEvent } from "@nightloom/runs";
import type { Lease } from "../lease.ts";
import type { Output, Repo } from "../site.ts";
import type { PullMove } from "./move.ts";
import { IN_QUEUE, refusedNote, thrownOutNote } from "./queued-or-refused.ts";

/** `stamp` names the forge's state before the move, and `release` the latest go-ahead. */
type PullState = { run: Run; pull: PullRequest; now: number; stamp: string; release: string | undefined };

/** Does what a move asks of the forge, and gives what that means for the run. */
export async function carryOut(
  { output, lease, repo }: { output: Output; lease: Lease; repo: Repo },
  { run, pull, now, stamp, release }: PullState,
  move: PullMove,
): Promise<RunEvent> {
  const say = (text: string): void => output.report({ ...jobOf(run), level: "step", text });
  const head = run.work.head ?? pull.head;
  switch (move.kind) {
    case "wait":
      return { kind: "merge-noted", note: move.note };
    case "follow-up":
      if (move.followUp.kind !== "update") say(move.reason);
      return move;
    case "rerun": {
      const again: string[] = [];
      for (const job of move.jobs)
        if (await lease.write(repo.forge, (forge) => forge.rerun(job))) again.push(`job:${job.id}`);
      say(
        again.length > 0
          ? "CI failed, and is run once more"
          : "CI failed, and this forge cannot run it again",
      );
      return { kind: "handled", keys: [...move.keys, ...again] };
    }
    case "leave-queue":
      await lease.write(repo.forge, (forge) => forge.leaveQueue(pull));
      say("is taken out of the merge queue, because of a comment");
      return { kind: "merge-tried", attempt: undefined, note: undefined };
    case "thrown-out": {
      const { reason } = move;
      const note = thrownOutNote(reason);
      say(note);
      const key = `${run.id}:${head}:queue:${release}`;
      output.tracer.notify({
        kind: "blocked",
        key,
        title: `${nameOf(run)} ${run.task.title}`,
        text: note,
        url: pull.url,
      });
      return { kind: "merge-tried", attempt: { kind: "thrown-out", head, release, reason }, note };
    }
    case "merge": {
      const how = { commit: head, method: repo.settings.mergeMethod };
      const outcome = await lease.write(repo.forge, (forge) => forge.merge(pull, how));
      if (outcome.kind === "refused") {
        const { detail } = outcome;
        const attempt = { kind: "refused", head, release, detail, stamp, at: now } as const;
        return { kind: "merge-tried", attempt, note: refusedNote(detail) };
      }
      say(outcome.kind === "merged" ? `merged ${run.work.branch}` : "is in the merge queue");
      if (outcome.kind === "merged") return { kind: "pull-request-ended", state: "merged" };
      return { kind: "merge-tried", attempt: { kind: "queued", head, release }, note: IN_QUEUE };
    }
  }
}
