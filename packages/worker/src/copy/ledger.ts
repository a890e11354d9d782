// Tells the agent's work from everything else that happens to the files. The record says who has them now,
// and is saved before they start. So whatever differs from the index is theirs, also after a crash.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Mirror } from "../git/mirror.ts";
import { renewDotGit } from "./dot-git.ts";
import type { Files } from "./files.ts";
import { loadJson, saveJson } from "./json-file.ts";
import type { Layout } from "./layout.ts";
import { excludeText, narrow, withoutLeftovers } from "./leftovers.ts";

/** A merge that has been laid out in the working copy. Later captures descend from both sides. */
export type StartedMerge = {
  /** Files in conflict, for an agent to mend. */
  conflicts: string[];
  /** Lock files in conflict. They hold the merged commit's version until `mendLockFiles`. */
  lockFiles: string[];
};

type Holder = "nobody" | "checkout" | "setup" | "checks" | "agent";

type CopyRecord = {
  holder: Holder;
  /** The last capture, and its tree. */
  head: string;
  tree: string;
  /** The tree on disk: `tree` with the edits that `setup` made to tracked files. */
  disk: string;
  /** Every `tree` since the last reset. */
  trees: string[];
  leftovers: string[];
  /** By each setup command that passed, the tree that it ran on. */
  setups: Record<string, string>;
  merge?: (StartedMerge & { commit: string }) | undefined;
  /** The submodules that are checked out, as `submodules.ts` describes them. */
  submodules?: string | undefined;
};

export class Ledger {
  #record: CopyRecord;
  readonly #layout: Layout;
  readonly #mirror: Mirror;
  readonly #files: Files;

  private constructor(record: CopyRecord, layout: Layout, mirror: Mirror, files: Files) {
    this.#record = record;
    this.#layout = layout;
    this.#mirror = mirror;
    this.#files = files;
  }

  /** Makes the files if they are not there, and finishes a checkout that was cut short. */
  static async open(layout: Layout, mirror: Mirror, files: Files, commit: string): Promise<Ledger> {
    const [tree, refs] = await Promise.all([mirror.treeOf(commit), mirror.cloneRefs()]);
    writeFileSync(layout.refs, refs);
    rmSync(`${layout.index}.lock`, { force: true });
    mkdirSync(layout.work, { recursive: true });
    const fresh: CopyRecord = {
      holder: "checkout",
      head: commit,
      tree,
      disk: tree,
      trees: [tree],
      leftovers: [],
      setups: {},
    };
    const ledger = new Ledger(loadJson<CopyRecord>(layout.record) ?? fresh, layout, mirror, files);
    ledger.#writeExclude();
    const { holder, trees, merge } = ledger.record;
    if (holder === "checkout") await ledger.settle();
    if (!trees.includes(tree)) await ledger.reset(commit);
    else if (tree === ledger.record.tree && !merge && commit !== ledger.record.head)
      ledger.save({ head: commit });
    return ledger;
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
    this.renewDotGit();
    this.save({ holder });
  }

  renewDotGit(): void {
    renewDotGit(this.#layout, this.#mirror.folder, this.#record.head, this.#record.leftovers);
  }

  /** Books what the holder did, and takes the files back. */
  async settle(): Promise<void> {
    const { holder, head, leftovers } = this.#record;
    if (holder === "checkout") {
      await this.#files.checkOut(head);
      // A file that was committed with other line ends than its attributes ask for looks changed at once.
      const disk = existsSync(join(this.#layout.work, ".gitattributes"))
        ? await this.#files.stage((await this.#files.differences("folders")).tracked)
        : this.#record.tree;
      this.save({ holder: "nobody", disk });
    } else if (holder === "agent") {
      await this.#commitAgentsWork();
    } else if (holder !== "nobody") {
      // What setup installed stays out even if the agent later edits .gitignore.
      const { tracked, untracked } = await this.#files.differences(
        holder === "setup" ? "ignored-too" : "folders",
      );
      const added = await narrow(withoutLeftovers(untracked, leftovers), this.#files.untrackedIn);
      // The next commands may depend on setup's edits to tracked files, but never on a check's.
      if (holder === "checks") await this.#files.restore(tracked);
      const disk = holder === "setup" ? await this.#files.stage(tracked) : this.#record.disk;
      this.save({ holder: "nobody", disk, leftovers: [...new Set([...leftovers, ...added])] });
    }
  }

  /** What the agent has changed since the last capture. */
  async touched(): Promise<string[]> {
    if (this.#record.holder !== "agent") return [];
    const { tracked, untracked } = await this.#files.differences("files");
    return [...tracked, ...withoutLeftovers(untracked, this.#record.leftovers)];
  }

  /** Commits these paths, as they are on disk, on top of the last capture. */
  async commit(paths: string[], changes: Partial<CopyRecord> = {}): Promise<void> {
    const disk = await this.#files.stage(paths);
    const tree = await this.#withoutSetupEdits(disk);
    const { head: parent, tree: before, trees } = this.#record;
    if (tree === before) return this.save({ ...changes, disk });
    const head = await this.#mirror.commit({ treeOf: tree, parents: [parent], message: "Work so far" });
    this.save({ ...changes, head, tree, disk, trees: [...trees, tree] });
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
    this.save({ ...changes, holder: "checkout", head, tree, disk: tree, setups });
    await this.settle();
  }

  async #commitAgentsWork(): Promise<void> {
    const paths = await this.touched();
    // Project generators run `git init`. Left as it is, such a folder would become a link to nowhere.
    const nested = paths
      .filter((path) => path.endsWith("/"))
      .map((path) => join(this.#layout.work, path, ".git"))
      .filter(existsSync);
    for (const dotGit of nested) rmSync(dotGit, { recursive: true, force: true });
    if (nested.length > 0) return this.#commitAgentsWork();
    const forced = withoutLeftovers(await this.#files.forced(), this.#record.leftovers);
    await this.commit([...paths, ...forced], { holder: "nobody" });
  }

  /** Carries what changed on disk over to the last capture. Where both edited one line, the agent wins. */
  async #withoutSetupEdits(after: string): Promise<string> {
    const { tree, disk } = this.#record;
    if (disk === tree) return after;
    const make = (treeOf: string, ...parents: string[]) =>
      this.#mirror.commit({ treeOf, parents, message: "Scratch" });
    const before = await make(disk);
    const merge = await this.#mirror.tryMerge(await make(tree, before), await make(after, before));
    return merge.kind === "clean" ? merge.tree : this.#files.overlay(merge.tree, after, merge.files);
  }

  // Only folders are listed, to spare git the walk; files are filtered afterwards.
  #writeExclude(): void {
    writeFileSync(
      this.#layout.exclude,
      excludeText(this.#record.leftovers.filter((path) => path.endsWith("/"))),
    );
  }
}
