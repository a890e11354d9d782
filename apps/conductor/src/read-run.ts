// What a run left outside its row. Nothing here writes, so it is safe beside a running conductor.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Config } from "@nightloom/config";
import { placesOf } from "@nightloom/dispatch";
import type { ReviewResult } from "@nightloom/review";
import type { ReviewRecord, Run, Store } from "@nightloom/store";
import { readTraceFile, type TraceReader } from "@nightloom/tracer";
import { readMirror } from "@nightloom/worker";

/** The traces of a whole fleet on PostgreSQL, and otherwise this machine's. */
export function traceReader({ stateDir, database }: Config, store: Store): TraceReader {
  return database ? store.traces : readTraceFile(join(stateDir, "trace.db"));
}

type RunDiff = { kind: "diff"; text: string } | { kind: "none" | "elsewhere"; reason: string };

/** A run's work so far, against its base. */
export async function readDiff(stateDir: string, run: Run): Promise<RunDiff> {
  const { base, head, files, machine } = run;
  if (!base || !head || files.length === 0) return { kind: "none", reason: "This run has changed no file." };
  const mirror = readMirror({ folder: placesOf(stateDir, run).mirror, env: process.env });
  if (!mirror || !(await mirror.resolve(head)))
    return { kind: "elsewhere", reason: `Its commits are not in this state folder; ${machine} made them.` };
  return { kind: "diff", text: await mirror.diff(base.commit, head) };
}

/** A review with its seats and votes, from the state folder or a fleet's database. Nothing when it is in neither. */
export async function readReview(
  stateDir: string,
  { shelf }: Store,
  run: Run,
  { folder }: ReviewRecord,
): Promise<ReviewResult | undefined> {
  const name = `${folder}/report.json`;
  const file = join(placesOf(stateDir, run).folder, name);
  const bytes = existsSync(file) ? await readFile(file) : (await shelf.list(run.id, name))[0]?.bytes;
  return bytes && JSON.parse(new TextDecoder().decode(bytes));
}
