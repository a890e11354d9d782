import { type Run, SHOWN_STATES, type ShownState, view } from "@nightloom/runs";
import type { RunList, RunWord } from "../answers.ts";
import type { Reading } from "../source.ts";
import { readCards, wordOf } from "./cards.ts";

/** Every word that a row can show. */
export const WORDS: RunWord[] = [...SHOWN_STATES, "question", "approval"];

/** `state` is the broader filter: what else each of its words finds. */
const ALSO_FOUND: Partial<Record<ShownState, RunWord[]>> = {
  running: ["queued", "interrupted"],
  blocked: ["question", "approval"],
  done: ["ready", "merged", "closed"],
};

/** Only runs that are over are found by their stored state. The others are all active, and need their view. */
const OVER: ShownState[] = ["merged", "closed", "done", "failed", "cancelled"];

const MOST_OF_AN_ISSUE = 1001;

type Filter = { issue?: number; state?: ShownState; shown?: RunWord; limit: number };

export async function listRuns(reading: Reading, { issue, state, shown, limit }: Filter): Promise<RunList> {
  const { store, viewpoint } = reading;
  const words = shown ? [shown] : state && [state, ...(ALSO_FOUND[state] ?? [])];
  const among = (runs: Run[], wanted: RunWord[]): Run[] =>
    runs.filter((run) => wanted.includes(wordOf(view(run, viewpoint))));

  async function find(): Promise<Run[]> {
    // Runs that a retry has replaced are listed only with their issue.
    if (issue !== undefined)
      return among(await store.runs.list({ issue, limit: MOST_OF_AN_ISSUE }), words ?? WORDS);
    const filter = { latest: true, limit: limit + 1 };
    if (!words) return store.runs.list(filter);

    // One state a query: the database would sort all the runs of several.
    const over = OVER.filter((word) => words.includes(word));
    const ended = await Promise.all(over.map((word) => store.runs.list({ ...filter, states: [word] })));
    const open = words.filter((word) => !over.some((other) => other === word));
    const active = open.length > 0 ? among(await store.runs.active(), open) : [];
    return [...ended.flat(), ...active].sort((a, b) => b.updatedAt - a.updatedAt);
  }
  const [now, runs] = await Promise.all([store.now(), find()]);
  return { now, runs: await readCards(reading, runs.slice(0, limit)), more: runs.length > limit };
}
