import type { Run } from "@nightloom/runs";
import { readMirror } from "@nightloom/worker";
import { quote } from "shell-quote";
import { withShelf } from "../cluster/shelf.ts";
import type { ReadOnlyForge } from "../lease.ts";
import { runPaths } from "../places.ts";
import { type Records, Refused } from "./records.ts";
import { withScratchMirror } from "./scratch-mirror.ts";

/** Where a run's work is. `fetch` makes it a branch in any clone, and is absent when it is on another machine. */
export type KeptWork = { ref: string; commit: string; files: string[]; fetch: string | undefined };

/** Opens a repository's forge, which may take a token. Gives nothing for one that has left the settings. */
export type OpenForge = (repo: string) => Promise<ReadOnlyForge> | undefined;

type LocalDiff = { kind: "diff"; text: string } | { kind: "none" | "elsewhere"; reason: string };

/** Gives nothing for a run that has changed no file. */
export async function findKeptWork(stateDir: string, run: Run): Promise<KeptWork | undefined> {
  const { head, files } = run.work;
  if (!head || files.length === 0) return undefined;
  const { mirror, ref } = runPaths(stateDir, run);
  const local = readMirror({ folder: mirror, env: process.env });
  // The ref lags behind when a person has pushed to the branch, or when another machine went on with the run.
  const source = (await local?.resolve(ref)) === head ? ref : await local?.resolve(head);
  const fetch = source && `git fetch ${quote([mirror])} ${source}:refs/heads/kept/${run.id}`;
  return { ref, commit: head, files, fetch };
}

/** A run's work so far against its base, if this machine has it. */
export async function localDiff(stateDir: string, run: Run): Promise<LocalDiff> {
  const { base, head, files } = run.work;
  if (!base || !head || files.length === 0) return { kind: "none", reason: "This run has changed no file." };
  const mirror = readMirror({ folder: runPaths(stateDir, run).mirror, env: process.env });
  if (!mirror || !(await mirror.resolve(head)))
    return {
      kind: "elsewhere",
      reason: `Its commits are not in this state folder; ${run.host?.machine} made them.`,
    };
  return { kind: "diff", text: await mirror.diff(base.commit, head) };
}

/** A run's change. What another machine of a fleet made is put together from the forge and the database. */
export async function keptDiff(
  { stateDir, store }: Records,
  run: Run,
  openForge: OpenForge,
): Promise<string> {
  const local = await localDiff(stateDir, run);
  if (local.kind !== "elsewhere") return local.kind === "diff" ? local.text : "";

  const { base, head } = run.work;
  const forge = await openForge(run.repo);
  if (!forge) throw new Refused(`${local.reason} Put ${run.repo} back under repos to read them here.`);
  return withScratchMirror(stateDir, forge, async (mirror) => {
    await mirror.fetch();
    if (base && head && (await withShelf(mirror, store).resolve(head))) return mirror.diff(base.commit, head);
    throw new Error(`${local.reason} Neither the forge nor the database has them.`);
  });
}
