import type { Fact } from "../events.ts";
import type { NewRun } from "../run.ts";
import { isFinal, isUnfinished } from "../status.ts";

const ANSWER_AGAIN =
  "A comment came while you worked. Take it into account, and give your whole answer again.";

/** What a word from the forge, or to it, adds to the record. */
export function afterTalk(
  run: NewRun,
  fact: Fact & { kind: "merge-tried" | "heard" | "commanded" | "settled" },
): Partial<Omit<NewRun, "status">> | undefined {
  const { agenda, pullRequest, task } = run;
  switch (fact.kind) {
    case "merge-tried": {
      const { attempt, note } = fact;
      return pullRequest && { pullRequest: { ...pullRequest, attempt, note }, settled: false };
    }
    case "heard": {
      const edited = new Set(fact.comments.map(({ id }) => id));
      const kept = task.comments.filter(({ id, issue }) => issue !== undefined || !edited.has(id));
      return {
        task: { ...task, comments: [...kept, ...fact.comments] },
        // A turn that has ended did not hear them, so it is taken again.
        agenda: agenda.turn?.ending ? { ...agenda, turn: undefined, feedback: ANSWER_AGAIN } : agenda,
      };
    }
    case "commanded": {
      if (!isFinal(run) || pullRequest?.state !== "open") return undefined;
      const feedback = [agenda.feedback, fact.request].filter(Boolean).join("\n\n");
      return {
        retry: "kept",
        agenda: { ...agenda, feedback },
        round: { threads: fact.threads, from: run.work.pushed },
        handled: [...run.handled, ...fact.keys],
      };
    }
    case "settled":
      // The threads of a round that has ended have their replies now.
      return run.settled ? undefined : { settled: true, round: isUnfinished(run) ? run.round : undefined };
  }
}
