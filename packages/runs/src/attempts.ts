import type { Attempt, NewRun } from "./run.ts";

/** Adds a turn to the open attempt. An attempt lasts until its work is judged, over any number of turns. */
export function withTurn(attempts: Attempt[], turn: Attempt): Attempt[] {
  const open = attempts.find(({ solved }) => solved === undefined);
  const { input = 0, output = 0 } = open?.planTokens ?? {};
  const used = turn.planTokens;
  const attempt = {
    selector: open?.selector ?? turn.selector,
    models: [...new Set([...(open?.models ?? []), ...turn.models])],
    planTokens: used ? { input: input + used.input, output: output + used.output } : open?.planTokens,
    cost: (open?.cost ?? 0) + turn.cost,
  };
  return [...attempts.filter((other) => other !== open), attempt];
}

/** Closes the open attempt. */
export function judged(attempts: Attempt[], solved: boolean): Attempt[] {
  return attempts.map((attempt) => ({ solved, ...attempt }));
}

/** What its agents and reviews cost, by the run's own record. The store's spend is the exact figure. */
export function recordedCost({ attempts, work }: NewRun): number {
  return [...attempts, ...work.reviews].reduce((sum, { cost }) => sum + cost, 0);
}

/** A run's judged attempts, as history for `recommendLadder`. One that several models shared says nothing of any. */
export function outcomesOf(run: NewRun): { task: string; model: string; solved: boolean; cost: number }[] {
  return run.attempts.flatMap(({ models: [model, ...others], solved, cost }) =>
    model && others.length === 0 && solved !== undefined ? { task: run.id, model, solved, cost } : [],
  );
}
