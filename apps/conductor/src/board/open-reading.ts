import { hostname } from "node:os";
import type { Reading } from "@nightloom/board";
import { poolToAdopt } from "@nightloom/cli/installation";
import {
  candidateLines,
  checkRemark,
  proofLines,
  readLiveness,
  readReview,
  traceReader,
} from "@nightloom/dispatch";
import { inQuotes } from "@nightloom/format";
import { poolStatus, readPool } from "@nightloom/refresher";
import { explainTally } from "@nightloom/review";
import { readTimeline } from "@nightloom/tracer";
import { openRecords } from "../open-records.ts";
import type { ConductorConfig } from "../read-config.ts";

const WORDS: Reading["words"] = {
  proof: (run) => proofLines(run, inQuotes),
  candidates: ({ work }) => candidateLines(work, String),
  check: (check) => checkRemark(check, inQuotes),
  tally: explainTally,
};

/** Opens what one of the board's answers is read from. It changes nothing. */
export async function openReading(config: ConductorConfig, diff: Reading["diff"]): Promise<Reading> {
  const records = await openRecords(config);
  const { store, limits } = records;
  const { running, fleet, lastPass, viewpoint } = await readLiveness(records).catch(
    async (error: unknown) => {
      await store.close();
      throw error;
    },
  );
  const traces = traceReader(records);
  return {
    store,
    traces,
    limits,
    lastPass,
    viewpoint,
    words: WORDS,
    repos: config.repos.map(({ name }) => name),
    conductors: running && !config.database ? [hostname()] : fleet.map(({ machine }) => machine),
    async slots() {
      const { slots } = readPool(config.pool, config.database ? await poolToAdopt(config, store) : undefined);
      return poolStatus({ config, env: process.env, store }, slots);
    },
    timeline: ({ id }) => readTimeline(traces, id),
    diff,
    review: (run, record) => readReview(records, run, record),
    [Symbol.asyncDispose]: store.close,
  };
}
