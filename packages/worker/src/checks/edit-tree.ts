// Reads a change for a proof, and makes the scratch commits that it runs on.
import { type Env, fields, isolatedEnv, runGit } from "@nightloom/git";
import type { ChangedFile, Content, Edit } from "@nightloom/proof";
import { editTree } from "../git/commit.ts";
import type { Mirror } from "../git/mirror.ts";

type Entry = { mode: string; id: string; size: number };

const LARGEST_TEXT = 1_000_000;
const MOST_TEXT = 50_000_000;

export function openTrees(mirror: Omit<Mirror, "push">, host: Env) {
  const env = { ...isolatedEnv(host), GIT_DIR: mirror.folder };
  const git = async (args: string[], input?: string): Promise<string> =>
    (await runGit(args, { cwd: mirror.folder, env, input })).out;
  const listings = new Map<string, Map<string, Entry>>();

  async function list(commit: string): Promise<Map<string, Entry>> {
    const known = listings.get(commit);
    if (known) return known;
    const entries = new Map<string, Entry>();
    for (const field of fields(await git(["ls-tree", "-r", "-z", "--long", commit]))) {
      const tab = field.indexOf("\t");
      const [mode = "", , id = "", size] = field.slice(0, tab).split(/ +/);
      entries.set(field.slice(tab + 1), { mode, id, size: Number(size) });
    }
    listings.set(commit, entries);
    return entries;
  }

  async function entryOf(edit: Edit, head: string): Promise<Omit<Entry, "size"> | undefined> {
    if (edit.kind === "remove") return undefined;
    if (edit.kind === "copy") return (await list(edit.commit)).get(edit.path);
    const id = await git(["hash-object", "-w", "--no-filters", "--stdin"], edit.text);
    return { mode: (await list(head)).get(edit.path)?.mode ?? "100644", id: id.trim() };
  }

  return {
    async readChange(base: string, head: string): Promise<{ files: ChangedFile[]; paths: string[] }> {
      let room = MOST_TEXT;
      async function read(commit: string, path: string): Promise<Content> {
        const entry = (await list(commit)).get(path);
        if (!entry) return { kind: "absent" };
        if (!entry.mode.startsWith("100") || entry.size > Math.min(LARGEST_TEXT, room))
          return { kind: "opaque" };
        room -= entry.size;
        const text = await git(["cat-file", "blob", entry.id]);
        // Only text that can be written back byte for byte.
        return /[\0\uFFFD]/.test(text) ? { kind: "opaque" } : { kind: "text", text };
      }
      const files: ChangedFile[] = [];
      for (const { path } of await mirror.changes(base, head))
        files.push({ path, before: await read(base, path), after: await read(head, path) });
      return { files, paths: [...(await list(head)).keys()] };
    },

    /** A commit on top of `head` with these edits. No ref keeps it. */
    async commitEdits(head: string, edits: Edit[]): Promise<string> {
      if (edits.length === 0) return head;
      const removals: string[] = [];
      const additions: string[] = [];
      for (const edit of edits) {
        const entry = await entryOf(edit, head);
        if (entry) additions.push(`${entry.mode} ${entry.id}\t${edit.path}\0`);
        else removals.push(`0 ${"0".repeat(head.length)}\t${edit.path}\0`);
      }
      const tree = await editTree(mirror.repository, head, [...removals, ...additions].join(""));
      return mirror.commit({ treeOf: tree, parents: [head], message: "Scratch", at: 0 });
    },
  };
}
