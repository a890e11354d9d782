// A change with no failing test goes back once, and is delivered whatever comes of that.
import type { StepResult } from "../events.ts";
import type { NewRun } from "../run.ts";
import { stepsToMend, thenJudged } from "../steps.ts";

type Change = Partial<NewRun>;

/** Sends the work back for a test, if that is due. It uses no attempt, and moves up no tier. */
export function askForTest(
  run: NewRun,
  { proof, testRequest: feedback }: StepResult & { kind: "proved" },
  attempts: number,
): Change | undefined {
  const { agenda, work, task, used } = run;
  const { base, head, parents, files } = work;
  const [step] = agenda.todo;
  const isExcused = work.askedForTest || work.noTestNeeded !== undefined || run.pullRequest !== undefined;
  if (isExcused || !feedback || used.attempts >= attempts) return undefined;
  if (!base || !head || !step || !("at" in step)) return undefined;
  return {
    work: { ...work, proof, askedForTest: true, beforeTest: { base, head, parents, files } },
    agenda: { ...agenda, feedback, turn: undefined, todo: stepsToMend(task.chain.steps, step.at) },
  };
}

/** Turns a failure while a test was being added into the delivery of the change as it was before. */
export function orWorkBeforeTest(run: NewRun, change: Change): Change {
  const { beforeTest, ...work } = run.work;
  if (change.status?.kind !== "failed" || !beforeTest) return change;
  const { status, ...rest } = change;
  const warning = `The agent was asked for a test and did not finish, so this is its change from before. ${status.reason}`;
  return {
    ...rest,
    work: { ...work, ...beforeTest },
    agenda: { todo: thenJudged(run.task.chain.steps) },
    warnings: [...run.warnings, warning],
  };
}
