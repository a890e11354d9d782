import { setTimeout as sleep } from "node:timers/promises";
import type { Reading } from "@nightloom/board";
import type { Config } from "@nightloom/config";
import { openStore, type Run } from "@nightloom/store";
import { keptDiff } from "./kept-work.ts";
import { readDiff } from "./read-run.ts";

const PATIENCE_MS = 5000;
const MOST_KEPT = 8;
const UNDER_WAY = { reason: "Another machine made this change. It is being fetched from the forge." };

/** Reads diffs for a page that asks again and again. One that needs the forge is fetched once. */
export function diffReader(config: Config): Reading["diff"] {
  const { stateDir, database } = config;
  const fetched = new Map<string, ReturnType<Reading["diff"]>>();

  async function fetchDiff(run: Run): Promise<{ text: string }> {
    const store = await openStore({ stateDir, database, readOnly: true });
    return { text: await keptDiff({ config, store }, run).finally(store.close) };
  }

  return async (run) => {
    const local = await readDiff(stateDir, run);
    if (local.kind !== "elsewhere" || !database) return local;

    const key = `${run.base?.commit}..${run.head}`;
    const diff = fetched.get(key) ?? fetchDiff(run).catch((error: Error) => ({ reason: error.message }));
    fetched.set(key, diff);
    if (fetched.size > MOST_KEPT) fetched.delete(fetched.keys().next().value ?? "");
    const answer = await Promise.race([diff, sleep(PATIENCE_MS, UNDER_WAY, { ref: false })]);
    // A failure is told once, and the next request tries again.
    if ("reason" in answer && answer !== UNDER_WAY) fetched.delete(key);
    return answer;
  };
}
