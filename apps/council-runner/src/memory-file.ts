// Keeps the findings of each branch in the state folder, for its next review.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { warn } from "@nightloom/cli";
import {
  applyMarks,
  type Memory,
  type MemoryKey,
  parseMemory,
  type ReviewResult,
  recall,
  remember,
} from "@nightloom/review";
import { readMarks } from "./ledger-queries.ts";
import type { Project } from "./open-council.ts";
import type { PullUnderReview } from "./pull-request.ts";

export type OpenMemory = {
  /** What to tell this review. */
  recalled: ReturnType<typeof recall>;
  /** Adds a review to the memory, and gives that. */
  save(result: ReviewResult): Memory;
};

export async function openMemory(
  place: Project,
  key?: MemoryKey,
  pull?: PullUnderReview,
): Promise<OpenMemory> {
  const name = key && `${hash("sha256", key.branch).slice(0, 24)}.json`;
  const file = name && join(place.config.stateDir, "review-memory", name);
  const memory = await withMarks(
    combine(await pull?.readMemory(), file ? load(file) : undefined),
    place,
    pull,
  );
  return {
    recalled: recall(memory, key?.scope),
    save(result) {
      const next = remember(memory, result, key?.scope);
      if (file && next.findings.length > 0) write(file, next);
      return next;
    },
  };
}

/** The posted review is the one that people saw, so its word on a finding holds over this machine's. */
function combine(posted?: Memory, own: Memory = { findings: [] }): Memory {
  if (!posted) return own;
  const others = own.findings.filter(({ id }) => !posted.findings.some((each) => each.id === id));
  return { scope: posted.scope ?? own.scope, findings: [...posted.findings, ...others] };
}

async function withMarks(memory: Memory, place: Project, pull?: PullUnderReview): Promise<Memory> {
  if (memory.findings.length === 0) return memory;
  const inLedger = await readMarks(
    place,
    memory.findings.map(({ id }) => id),
  );
  return applyMarks(memory, new Map([...inLedger, ...((await pull?.readMarks()) ?? [])]));
}

function load(file: string): Memory | undefined {
  if (!existsSync(file)) return undefined;
  try {
    return parseMemory(readFileSync(file, "utf8"));
  } catch {
    warn(`${file} cannot be read, so this branch's earlier findings are not remembered`);
    return undefined;
  }
}

/** A review that has been paid for is not failed for this. */
function write(file: string, memory: Memory): void {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, JSON.stringify(memory), { mode: 0o600 });
    renameSync(draft, file);
  } catch (error) {
    warn(`the next review will not remember this one: ${(error as Error).message}`);
  }
}
