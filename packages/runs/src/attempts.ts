import type { Attempt, NewRun } from "./run.ts";

const isOpen = ({ solved, discarded }: Attempt): boolean => solved === undefined && !discarded;

/** Adds a turn to the open attempt. An attempt lasts until its work is judged, over any number of turns. */
export function withTurn(attempts: Attempt[], turn: Attempt): Attempt[] {
  const open = attempts.find(isOpen);
  const { input = 0, output = 0 } = open?.planTokens ?? {};
  const used = turn.planTokens;
  const attempt = {
    ...open,
    selector: open?.selector ?? turn.selector,
    models: [...new Set([...(open?.models ?? []), ...turn.models])],
    planTokens: used ? { input: input + used.input, output: output + used.output } : open?.planTokens,
    cost: (open?.cost ?? 0) + turn.cost,
  };
  return [...attempts.filter((other) => other !== open), attempt];
}

/** Closes the open attempt. */
export function judged(attempts: Attempt[], solved: boolean): Attempt[] {
  return attempts.map((attempt) => (isOpen(attempt) ? { ...attempt, solved } : attempt));
}

/** Sets the open attempt aside as a candidate's, so that the next candidate's turn opens another. */
export function setAside(attempts: Attempt[], candidate: number): Attempt[] {
  return attempts.map((attempt) => (isOpen(attempt) ? { ...attempt, candidate, discarded: true } : attempt));
}

/** Opens the chosen candidate's attempt again. One that is still open was cut short, and is set aside. */
export function chosen(attempts: Attempt[], candidate: number | undefined): Attempt[] {
  return attempts.map((attempt) => {
    if (candidate !== undefined && attempt.candidate === candidate)
      return { ...attempt, discarded: undefined };
    return isOpen(attempt) ? { ...attempt, discarded: true } : attempt;
  });
}

/** What its agents and reviews cost, by the run's own record. The store's spend is the exact figure. */
export function recordedCost({ attempts, work, readingCost = 0 }: NewRun): number {
  return [...attempts, ...work.reviews].reduce((sum, { cost }) => sum + cost, readingCost);
}

/** A run's judged attempts, as history for `recommendLadder`. One that several models shared says nothing of any. */
export function outcomesOf(run: NewRun): { task: string; model: string; solved: boolean; cost: number }[] {
  return run.attempts.flatMap(({ models: [model, ...others], solved, cost }) =>
    model && others.length === 0 && solved !== undefined ? { task: run.id, model, solved, cost } : [],
  );
}
