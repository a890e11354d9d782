import { createContext } from "preact";
import type { Overview, RunCard } from "../../src/answers.ts";

/** The first page's answer, which every view has. */
export const Night = createContext<Overview | undefined>(undefined);

/** The run that needs a person after this one. It goes round, so that one can pass a run by. */
export function nextToSee({ needsYou, ready }: Overview, after: string): RunCard | undefined {
  const runs = [...needsYou.runs, ...ready.runs];
  const at = runs.findIndex(({ id }) => id === after);
  return [...runs.slice(at + 1), ...runs.slice(0, Math.max(0, at))].find(({ offers }) => offers.length > 0);
}
