import { stripVTControlCharacters } from "node:util";
import type { Checks, FailedJob } from "../core/pull-request.ts";
import type { Api } from "./api.ts";

/** A CI job of any kind. Its log is fetched only if it has failed and nothing is still running. */
export type Job = Omit<FailedJob, "log"> & {
  state: "pending" | "passed" | "failed";
  readLog(): Promise<string>;
};

/** GitHub calls the outcome `state`, and Gitea `status`. */
type WireStatus = {
  id: number;
  context: string;
  state?: string;
  status?: string;
  description?: string | null;
  target_url?: string | null;
};

const LOG_CHARACTERS = 20_000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal codes are made of them
const OSC = /\u001b\][^\u0007\u001b]*(?:\u0007|\u001b\\)/g;

const STATES: Record<string, Job["state"]> = {
  success: "passed",
  skipped: "passed",
  warning: "passed",
  failure: "failed",
  error: "failed",
};

/** The newest commit status of each name, as jobs. */
export async function readStatuses(api: Api, commit: string): Promise<Job[]> {
  const statuses = await api.list<WireStatus>(`/commits/${commit}/statuses`);
  const newest = new Map(statuses.toSorted((a, b) => a.id - b.id).map((status) => [status.context, status]));
  return [...newest.values()].map(({ id, context, state, status, description, target_url }) => ({
    id: `status:${commit}:${id}`,
    name: context,
    url: target_url || undefined,
    state: STATES[state ?? status ?? ""] ?? "pending",
    readLog: async () => description ?? "",
  }));
}

/** What the jobs come to. */
export async function sumUp(jobs: Job[]): Promise<Checks> {
  if (jobs.length === 0) return { kind: "none" };
  if (jobs.some(({ state }) => state === "pending")) return { kind: "pending" };
  const failed: FailedJob[] = [];
  for (const { id, name, url, state, readLog } of jobs) {
    if (state === "failed") failed.push({ id, name, url, log: await readLog() });
  }
  return failed.length > 0 ? { kind: "failed", jobs: failed } : { kind: "passed" };
}

/** The part of a log that explains a failure: its end, or what leads up to the last error that the runner marked. */
export function tailOf(log: string): string {
  const lastError = log.lastIndexOf("##[error]");
  const end = lastError < 0 ? -1 : log.indexOf("\n", lastError);
  const raw = (end < 0 ? log : log.slice(0, end)).slice(-4 * LOG_CHARACTERS);
  // Node's search for the end of a link that is never closed would take seconds.
  const plain = stripVTControlCharacters(raw.replace(OSC, "").replaceAll("\u001b]", " "))
    .replace(/^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z /gm, "")
    .replaceAll("\r\n", "\n");
  return plain.trimEnd().slice(-LOG_CHARACTERS).toWellFormed();
}
