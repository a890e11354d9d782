import type { Run, RunTask } from "@nightloom/store";
import { mender, thenJudged } from "../chains/sequence.ts";
import { enter } from "./advance.ts";
import type { Change } from "./outcome.ts";

/** Wakes a run with what people have answered, which may be nothing. */
export function unblocked(run: Run, answers: RunTask["comments"], now: number): Change {
  const answer = answers.map(({ body }) => body.trim()).join("\n\n");
  const comments = [...run.task.comments, ...answers.map(({ id, author, body }) => ({ id, author, body }))];
  const awake = {
    ...enter("parked", "follow-up", "A person has answered.", now),
    task: { ...run.task, comments },
    used: { ...run.used, breaks: 0 },
  };
  if (run.cause === "question") {
    const reply = answer
      ? `A maintainer answered:\n${answer}`
      : "No answer is coming. Use your own judgement.";
    return { ...awake, feedback: `You asked:\n${run.reason}\n\n${reply}` };
  }
  if (run.cause !== "approval") return awake;
  if (answers.length === 0 || /^\/?approved?[.!]?$/i.test(answer)) return { ...awake, approved: run.head };
  const { steps } = run.task.chain;
  return {
    ...awake,
    feedback: `${run.reason}\n\nA maintainer replied:\n${answer}`,
    todo: thenJudged(steps, mender(steps)),
  };
}
