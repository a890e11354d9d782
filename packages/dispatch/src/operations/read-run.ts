// What a run left outside its row. Nothing here writes, so it is safe beside a running conductor.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type ReviewResult, upgradeResult } from "@nightloom/review";
import type { ReviewRecord, Run } from "@nightloom/runs";
import { readTraceFile, type TraceReader } from "@nightloom/tracer";
import { runPaths } from "../places.ts";
import type { Records } from "./records.ts";

/** The traces of a whole fleet on PostgreSQL, and otherwise this machine's. */
export function traceReader({ stateDir, store }: Records): TraceReader {
  return store.dialect === "postgres" ? store.traces : readTraceFile(join(stateDir, "trace.db"));
}

/** A review with its seats and votes, from the state folder or a fleet's database. Nothing when it is in neither. */
export async function readReview(
  { stateDir, store }: Records,
  run: Run,
  { folder }: ReviewRecord,
): Promise<ReviewResult | undefined> {
  const name = `${folder}/report.json`;
  const file = join(runPaths(stateDir, run).folder, name);
  const bytes = existsSync(file) ? await readFile(file) : (await store.shelf.list(run.id, name))[0]?.bytes;
  return bytes && upgradeResult(JSON.parse(new TextDecoder().decode(bytes)));
}
