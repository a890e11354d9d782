import type { Conflict } from "../git/merge.ts";
import { loadJson } from "./json-file.ts";
import type { Layout } from "./layout.ts";
import type { PreparedPaths } from "./uncommitted.ts";

/** What a working copy knows of itself. It is saved at each change. */
export type CopyRecord = {
  /** Who has the files now. `host` is a `before` or `after` command. */
  holder: "nobody" | "checkout" | "host" | "setup" | "checks" | "agent";
  /** The last capture, and its tree. */
  head: string;
  tree: string;
  /** The tree on disk: `tree` with the edits that `setup` made to tracked files. */
  disk: string;
  /** Every `tree` since the last reset. */
  trees: string[];
  leftovers: string[];
  prepared: PreparedPaths;
  /** By each setup command that passed, the tree that it ran on. */
  setups: Record<string, string>;
  /** Files that the agent wrote, and that are in no commit. */
  ignored: string[];
  /** The submodules in which the last turn's edits were taken back. */
  editedSubmodules: string[];
  /** The merge of `commit` that was laid out as `tree`. `kept` are the files that stay as git left them. */
  merge?:
    | { commit: string; tree: string; conflicts: Conflict[]; lockFiles: string[]; kept: string[] }
    | undefined;
  /** The submodules that are checked out, as `git ls-tree` lists them. */
  submodules?: string | undefined;
};

/** The saved record, or else that of a copy which has yet to check out `head`. */
export function loadRecord(layout: Layout, head: string, tree: string): CopyRecord {
  const saved = loadJson<Partial<CopyRecord>>(layout.record);
  const record: CopyRecord = {
    holder: "checkout",
    head,
    tree,
    disk: tree,
    trees: [tree],
    leftovers: [],
    prepared: { installed: [], provided: [], folders: [] },
    setups: {},
    ignored: [],
    editedSubmodules: [],
    ...saved,
  };
  return saved && !saved.prepared ? migrate(record) : record;
}

/** The first release's record does not say who made a leftover, and has only the paths of conflicts. */
function migrate(record: CopyRecord): CopyRecord {
  const { leftovers, merge, tree } = record;
  const folders = [...new Set(leftovers.flatMap((path) => /^.*\//.exec(path) ?? []))];
  const conflicts = merge?.conflicts
    .map(String)
    .map((path) => ({ paths: [path], kind: "contents", text: path }));
  return {
    ...record,
    prepared: { installed: [], provided: leftovers, folders },
    merge: merge && {
      ...merge,
      tree,
      conflicts: conflicts ?? [],
      kept: conflicts?.flatMap(({ paths }) => paths) ?? [],
    },
  };
}
