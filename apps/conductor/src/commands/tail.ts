import { setTimeout as sleep } from "node:timers/promises";
import { oneLine, paint } from "@nightloom/cli";
import { describeState, hasEnded, wayOut } from "@nightloom/dispatch";
import type { StoredRecord } from "@nightloom/tracer";
import { findRun } from "../find-run.ts";
import { readLiveness } from "../liveness.ts";
import { openRecords, type Records } from "../open-records.ts";
import type { Globals } from "../open-site.ts";
import { clock, describeRecord, recordJson } from "../print/trace.ts";
import { traceReader } from "../read-run.ts";

const POLL_MS = 250;
const PAGE = 1000;
/** A run's row ends before its trace does, and a fleet's trace is written in batches. */
const POLLS_FOR_LAST_RECORDS = 12;

type Options = Globals & { lines: number; follow: boolean };

export async function tail(options: Options, name: string | undefined): Promise<void> {
  await using records = await openRecords(options);
  const runId = name === undefined ? undefined : (await findRun(records, name, options.repo)).id;
  const traces = traceReader(records.config, records.store);

  let last: StoredRecord | undefined;
  const print = (page: StoredRecord[]): number => {
    for (const record of page)
      console.log(options.json ? JSON.stringify(recordJson(record)) : lineOf(record, runId === undefined));
    last = page.at(-1) ?? last;
    return page.length;
  };

  if (print(await traces.records({ runId, limit: options.lines, newest: true })) === 0)
    console.error("No trace is recorded yet, or it is older than tracing.keepDays.");
  for (let restingPolls = 0; options.follow; await sleep(POLL_MS)) {
    const rest = runId && (await whyAtRest(records, runId));
    while (print(await traces.records({ runId, after: last?.seq, limit: PAGE })) === PAGE);
    restingPolls = rest ? restingPolls + 1 : 0;
    if (rest && (last?.type === "run-end" || restingPolls > POLLS_FOR_LAST_RECORDS))
      return console.error(oneLine(rest));
  }
}

function lineOf(record: StoredRecord, namesRun: boolean): string {
  const who = namesRun && record.runId ? `${paint("cyan", record.runId)} ` : "";
  return `${paint("dim", clock(record.at))} ${who}${describeRecord(record)}`;
}

/** Why nothing more will happen to a run until a person acts. Gives nothing while it can go on by itself. */
async function whyAtRest({ config, store }: Records, id: string): Promise<string | undefined> {
  const run = await store.runs.get(id);
  if (run && (hasEnded(run) || run.state === "blocked"))
    return `${id} is at rest: ${describeState(run).split("\n")[0]} ${wayOut(run) ?? ""}`;
  const { running } = await readLiveness(config, store);
  return running ? undefined : `No conductor is running. ${id} goes on with "conductor run".`;
}
