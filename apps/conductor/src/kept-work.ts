import { UsageError } from "@nightloom/cli";
import { placesOf, withShelf } from "@nightloom/dispatch";
import type { Run } from "@nightloom/store";
import { readMirror } from "@nightloom/worker";
import { quote } from "shell-quote";
import type { Records } from "./open-records.ts";
import { forgeOf } from "./open-repos.ts";
import { readDiff } from "./read-run.ts";
import { withScratchMirror } from "./scratch-mirror.ts";

/** Where a run's work is. `fetch` makes it a branch in any clone, and is absent when it is on another machine. */
export type KeptWork = { ref: string; commit: string; files: string[]; fetch: string | undefined };

/** Gives nothing for a run that has changed no file. */
export async function findKeptWork(stateDir: string, run: Run): Promise<KeptWork | undefined> {
  const { id, head, files } = run;
  if (!head || files.length === 0) return undefined;
  const { mirror, ref } = placesOf(stateDir, run);
  const local = readMirror({ folder: mirror, env: process.env });
  // The ref lags behind when a person has pushed to the branch, or when another machine went on with the run.
  const source = (await local?.resolve(ref)) === head ? ref : await local?.resolve(head);
  const fetch = source && `git fetch ${quote([mirror])} ${source}:refs/heads/kept/${id}`;
  return { ref, commit: head, files, fetch };
}

/** A run's change. What another machine of a fleet made is put together from the forge and the database. */
export async function keptDiff({ config, store }: Records, run: Run): Promise<string> {
  const local = await readDiff(config.stateDir, run);
  if (local.kind !== "elsewhere") return local.kind === "diff" ? local.text : "";

  const { base, head } = run;
  const repo = config.repos.find(({ name }) => name === run.repo);
  if (!repo) throw new UsageError(`${local.reason} Put ${run.repo} back under repos to read them here.`);
  return withScratchMirror(config.stateDir, await forgeOf(repo, config), async (mirror) => {
    await mirror.fetch();
    if (base && head && (await withShelf(mirror, store).resolve(head))) return mirror.diff(base.commit, head);
    throw new Error(`${local.reason} Neither the forge nor the database has them.`);
  });
}
