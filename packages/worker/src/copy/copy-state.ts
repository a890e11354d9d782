// Tells the agent's work from everything else that happens to the files. The record says who has them now,
// and is saved before they start. So whatever differs from the index is theirs, also after a crash.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@nightloom/git";
import { readAttributes } from "../git/attributes.ts";
import { overlay } from "../git/commit.ts";
import { SUBMODULE_MODE } from "../git/history.ts";
import type { Mirror } from "../git/mirror.ts";
import { RemoteError } from "../git/remote.ts";
import { renewDotGit } from "./dot-git.ts";
import { type Files, openFiles } from "./files.ts";
import { saveJson } from "./json-file.ts";
import type { Layout } from "./layout.ts";
import { excludeText, narrow, union, withoutLeftovers } from "./leftovers.ts";
import type { RunScript } from "./nested-repositories.ts";
import { type CopyRecord, loadRecord } from "./record.ts";
import { withoutReports } from "./reports.ts";
import { settleAgent } from "./settle-agent.ts";
import { moveBack, removeInside } from "./uncommitted.ts";
import { markTurnStart } from "./written.ts";

export type CopyParts = {
  layout: Layout;
  mirror: Mirror;
  /** The commit of the base branch. */
  base: string;
  host: Env;
  signal: AbortSignal | undefined;
  runScript: RunScript;
  testReport: string[];
  warn(message: string): void;
};

export class CopyState {
  #record: CopyRecord;
  readonly #parts: CopyParts;
  readonly #layout: Layout;
  readonly #mirror: Mirror;
  readonly #files: Files;

  private constructor(record: CopyRecord, parts: CopyParts) {
    this.#record = record;
    this.#parts = parts;
    this.#layout = parts.layout;
    this.#mirror = parts.mirror;
    this.#files = openFiles(parts.layout, parts.mirror.folder, parts.host, parts.signal);
  }

  /** Makes the files if they are not there, and finishes a checkout that was cut short. */
  static async open(parts: CopyParts, commit: string): Promise<CopyState> {
    const { layout, mirror } = parts;
    const [tree, refs] = await Promise.all([mirror.treeOf(commit), mirror.cloneRefs()]);
    writeFileSync(layout.refs, refs);
    rmSync(`${layout.index}.lock`, { force: true });
    mkdirSync(layout.work, { recursive: true });
    const state = new CopyState(loadRecord(layout, commit, tree), parts);
    state.#writeExclude();
    const { holder, trees, merge } = state.record;
    if (holder === "checkout") await state.settle();
    if (!trees.includes(tree)) await state.reset(commit);
    else if (tree === state.record.tree && !merge && commit !== state.record.head)
      state.save({ head: commit });
    return state;
  }

  get record(): Readonly<CopyRecord> {
    return this.#record;
  }

  save(changes: Partial<CopyRecord>): void {
    const record = { ...this.#record, ...changes };
    saveJson(this.#layout.record, record);
    this.#record = record;
    if (changes.leftovers) this.#writeExclude();
  }

  /** Hands the files to the next holder. */
  async handTo(holder: "setup" | "checks" | "agent"): Promise<void> {
    if (holder === this.#record.holder && holder !== "agent") return;
    await this.settle();
    if (holder === "agent") {
      moveBack(this.#layout, this.#record.prepared);
      markTurnStart(this.#layout);
    }
    this.renewDotGit();
    this.save(holder === "agent" ? { holder, editedSubmodules: [] } : { holder });
  }

  renewDotGit(): void {
    renewDotGit(this.#layout, this.#mirror.folder, this.#record.head, this.#record.leftovers);
  }

  /** Books what the holder did, and takes the files back. */
  async settle(): Promise<void> {
    const { holder } = this.#record;
    if (holder === "checkout") await this.#checkOut();
    else if (holder === "agent") await settleAgent(this, this.#files, this.#parts);
    else if (holder === "checks") await this.#settleChecks();
    else if (holder !== "nobody")
      await this.#settlePreparation(holder === "setup" ? "installed" : "provided");
  }

  /** What the agent has changed since the last capture. */
  async touched(timeoutMs?: number): Promise<string[]> {
    if (this.#record.holder !== "agent") return [];
    const { tracked, untracked } = await this.#files.differences("files", timeoutMs);
    const paths = [...tracked, ...withoutLeftovers(untracked, this.#record.leftovers)];
    return withoutReports(this.#layout.work, this.#parts.testReport, paths);
  }

  /** Commits these paths, as they are on disk, on top of the last capture. */
  async commit(paths: string[]): Promise<void> {
    const disk = await this.#files.stage(paths);
    const tree = await this.#withoutSetupEdits(disk);
    const { head: parent, tree: before, trees } = this.#record;
    if (tree === before) return this.save({ disk });
    const head = await this.#mirror.commit({ treeOf: tree, parents: [parent], message: "Work so far" });
    this.save({ head, tree, disk, trees: [...trees, tree] });
  }

  /** Moves to a commit, and forgets the way here. */
  async reset(commit: string): Promise<void> {
    await this.settle();
    const tree = await this.#mirror.treeOf(commit);
    await this.move(commit, tree, { trees: [tree], merge: undefined });
  }

  /** Checks out another commit. Settle first. */
  async move(head: string, tree: string, changes: Partial<CopyRecord>): Promise<void> {
    // The checkout undoes setup's edits to tracked files, so then setup must run again.
    const setups = this.#record.disk === this.#record.tree ? this.#record.setups : {};
    const gone = await this.#listSubmodulesGoneIn(tree);
    const submodules = gone.length > 0 ? undefined : this.#record.submodules;
    this.save({ ...changes, holder: "checkout", head, tree, disk: tree, setups, submodules });
    // git would leave their folders, and the files there would pass for the agent's.
    removeInside(this.#layout, gone);
    await this.settle();
  }

  async #listSubmodulesGoneIn(tree: string): Promise<string[]> {
    if (!existsSync(join(this.#layout.work, ".gitmodules"))) return [];
    const changes = await this.#mirror.changedEntries(this.#record.disk, tree);
    return changes
      .filter(({ before, after }) => before?.mode === SUBMODULE_MODE && after?.mode !== SUBMODULE_MODE)
      .map(({ path }) => path);
  }

  async #checkOut(): Promise<void> {
    const { head, tree } = this.#record;
    await this.#mirror.fetchLargeFiles({ commit: head, base: this.#parts.base }).catch((error: unknown) => {
      if (!(error instanceof RemoteError) || error.kind === "unavailable") throw error;
      this.#parts.warn(`Some LFS files hold only their pointers: ${error.message}`);
    });
    await this.#files.checkOut(head);
    // A file that was committed with other line ends than its attributes ask for looks changed at once.
    const disk = (await this.hasAttributes())
      ? await this.#files.stage((await this.#files.differences("folders")).tracked)
      : tree;
    this.save({ holder: "nobody", disk });
  }

  /** The next commands may depend on setup's edits to tracked files. What it made stays out of every change. */
  async #settlePreparation(list: "installed" | "provided"): Promise<void> {
    const { leftovers, prepared } = this.#record;
    const [{ tracked, untracked }, all] = await Promise.all([
      this.#files.differences("ignored-too"),
      this.#files.allUntracked(),
    ]);
    const known = [...prepared.installed, ...prepared.provided];
    const made = withoutLeftovers(
      await narrow(withoutLeftovers(untracked, known), this.#files.untrackedIn),
      known,
    );
    const folders = union(
      prepared.folders,
      all.filter((path) => path.endsWith("/")),
    );
    this.save({
      holder: "nobody",
      disk: tracked.length > 0 ? await this.#files.stage(tracked) : this.#record.disk,
      leftovers: union(leftovers, made),
      prepared: { ...prepared, folders, [list]: union(prepared[list], made) },
    });
  }

  async #settleChecks(): Promise<void> {
    const { leftovers } = this.#record;
    const { tracked, untracked } = await this.#files.differences("folders");
    const made = await narrow(withoutLeftovers(untracked, leftovers), this.#files.untrackedIn);
    await this.#files.restore(tracked);
    this.save({ holder: "nobody", leftovers: union(leftovers, made) });
  }

  async hasAttributes(): Promise<boolean> {
    return (await readAttributes(this.#mirror.repository, this.#record.head)).size > 0;
  }

  /** Carries what changed on disk over to the last capture. Where both edited one line, the agent wins. */
  async #withoutSetupEdits(after: string): Promise<string> {
    const { tree, disk } = this.#record;
    if (disk === tree) return after;
    const make = (treeOf: string, ...parents: string[]) =>
      this.#mirror.commit({ treeOf, parents, message: "Scratch" });
    const before = await make(disk);
    const merge = await this.#mirror.tryMerge(await make(tree, before), await make(after, before));
    if (merge.kind === "clean") return merge.tree;
    return overlay(
      this.#mirror.repository,
      merge.tree,
      after,
      merge.conflicts.flatMap(({ paths }) => paths),
    );
  }

  // Only folders are listed, to spare git the walk; files are filtered afterwards.
  #writeExclude(): void {
    writeFileSync(
      this.#layout.exclude,
      excludeText(this.#record.leftovers.filter((path) => path.endsWith("/"))),
    );
  }
}
