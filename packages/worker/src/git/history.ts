import { fields } from "@nightloom/git";
import type { Repository } from "./repository.ts";

/** One file's part in a change. A moved file is one deleted and one added. */
export type FileChange = {
  path: string;
  status: "added" | "modified" | "deleted";
  /** Lines; both are 0 for a binary file. */
  added: number;
  removed: number;
};

/** A file as a tree has it. */
export type Entry = { mode: string; id: string };

/** A `FileChange`, with the file on each side where it exists. */
export type EntryChange = FileChange & { before: Entry | undefined; after: Entry | undefined };

export const SUBMODULE_MODE = "160000";

/** Reading commits, with no working copy. */
export type History = {
  /** The commit that a ref or id names; nothing when there is none, as in a repository with no commits. */
  resolve(ref: string): Promise<string | undefined>;
  /** The tree of a commit that is given by its id. */
  treeOf(commit: string): Promise<string>;
  readFile(commit: string, path: string): Promise<string | undefined>;
  listFiles(commit: string): Promise<string[]>;
  /** The titles of the latest commits, without merges. */
  listTitles(commit: string): Promise<string[]>;
  /** A file of over 8 MB shows as binary. */
  diff(from: string, to: string): Promise<string>;
  changes(from: string, to: string): Promise<FileChange[]>;
  changedEntries(from: string, to: string): Promise<EntryChange[]>;
  /** The commits that `head` has and none of `known` has, newest first. */
  listCommits(head: string, known: string[]): Promise<{ id: string; parents: string[] }[]>;
  readCommitter(commit: string): Promise<{ email: string; isSigned: boolean }>;
  isAncestor(ancestor: string, descendant: string): Promise<boolean>;
  mergeBase(a: string, b: string): Promise<string | undefined>;
};

/** Prints the diff of the two commits that follow. */
export const DIFF: string[] = ["-c", "core.bigFileThreshold=8m", "diff-tree", "-r", "--patch", "-M"];

// In a tree object, each entry is a mode, a name, a NUL and 20 bytes of id.
const TREE_ENTRY = /\d+ ([^\0]+)\0.{20}/gs;

export function readHistory({ git, recall, filesOf }: Repository): History {
  const print = async (...args: string[]) => (await git(args)).out;
  const ask = (...args: string[]) => git(args, { answers: [1] });

  /** A commit's tree, and the names at its top. Most files that we look for are not there. */
  async function readTop(commit: string): Promise<{ tree: string; names: string[] }> {
    const listing = await recall("top", [filesOf(commit)], async () => {
      const { out } = await git(["cat-file", "--batch"], { input: `${commit}^{tree}\n`, encoding: "latin1" });
      const [header, tree] = /^([0-9a-f]+) tree \d+\n/.exec(out) ?? [];
      if (!header) throw new Error(`the mirror lacks the commit ${commit}`);
      const names = [...out.slice(header.length).matchAll(TREE_ENTRY)].map(([, name]) => name);
      return Buffer.from([tree, ...names].join("/"), "latin1").toString();
    });
    const [tree = "", ...names] = listing.split("/");
    return { tree, names };
  }

  async function changedEntries(from: string, to: string): Promise<EntryChange[]> {
    const sides = [filesOf(from), filesOf(to)];
    if (sides[0] === sides[1]) return [];
    const list = () => print("diff-tree", "-r", "-z", "--raw", "--numstat", "--no-renames", from, to);
    return parseChanges(await recall("changes", sides, list));
  }

  return {
    treeOf: async (commit) => (await readTop(commit)).tree,
    async resolve(ref) {
      const { out } = await ask("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
      return out.trim() || undefined;
    },
    async readFile(commit, path) {
      const { tree, names } = await readTop(commit);
      if (path.includes("\n") || !names.includes(path.split("/")[0] ?? "")) return undefined;
      const input = `${tree}:${path}\n`;
      const read = async () => (await git(["cat-file", "--batch", "--follow-symlinks"], { input })).out;
      const out = await recall(`file ${path}`, [tree], read);
      const header = /^[0-9a-f]+ blob \d+\n/.exec(out);
      return header ? out.slice(header[0].length, -1) : undefined;
    },
    listFiles: async (commit) =>
      fields(await recall("files", [commit], () => print("ls-tree", "-r", "-z", "--name-only", commit))),
    listTitles: async (commit) =>
      fields(
        await recall("titles", [commit], () =>
          print("log", "-z", "-10", "--no-merges", "--format=%s", commit),
        ),
      ),
    diff: (from, to) => recall("diff", [filesOf(from), filesOf(to)], () => print(...DIFF, from, to)),
    changedEntries,
    changes: async (from, to) =>
      (await changedEntries(from, to)).map(({ before, after, ...change }) => change),
    async listCommits(head, known) {
      const list = () => print("rev-list", "--parents", head, "--not", ...known, "--");
      const lines = (await recall("commits", [head, ...known], list)).split("\n").slice(0, -1);
      return lines.map((line) => line.split(" ")).map(([id = "", ...parents]) => ({ id, parents }));
    },
    async readCommitter(commit) {
      const [header = ""] = (await print("cat-file", "commit", commit)).split("\n\n");
      return { email: /^committer .*<(.*)>/m.exec(header)?.[1] ?? "", isSigned: /^gpgsig /m.test(header) };
    },
    async isAncestor(a, b) {
      if (a === b) return true;
      const find = async () => String((await ask("merge-base", "--is-ancestor", a, b)).code);
      return (await recall("ancestor", [a, b], find)) === "0";
    },
    async mergeBase(a, b) {
      const find = async () => (await ask("merge-base", a, b)).out.trim();
      return (await recall("base", [a, b], find)) || undefined;
    },
  };
}

// git prints two fields a file (modes, ids and status, then path), and after them one of line counts a file.
function parseChanges(out: string): EntryChange[] {
  const all = fields(out);
  const count = all.length / 3;
  const entry = (mode = "", id = "") => (Number(mode) === 0 ? undefined : { mode, id });
  return all.slice(2 * count).map((counts, index) => {
    const [added, removed] = counts.split("\t");
    const [oldMode, newMode, oldId, newId, letter] = (all[2 * index] ?? "").slice(1).split(" ");
    return {
      path: all[2 * index + 1] ?? "",
      status: letter === "A" ? "added" : letter === "D" ? "deleted" : "modified",
      added: Number(added) || 0,
      removed: Number(removed) || 0,
      before: entry(oldMode, oldId),
      after: entry(newMode, newId),
    };
  });
}
