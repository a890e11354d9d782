import { fields, type GitOptions, runGit } from "@nightloom/git";
import { LRUCache } from "lru-cache";

/** Who a commit is by. */
export type Author = { name: string; email: string };

export const DEFAULT_AUTHOR: Author = { name: "Nightloom", email: "nightloom@noreply.invalid" };

/** One file's part in a change. A moved file is one deleted and one added. */
export type FileChange = {
  path: string;
  status: "added" | "modified" | "deleted";
  /** Lines; both are 0 for a binary file. */
  added: number;
  removed: number;
};

/** The result of merging two commits. With conflicts, `tree` has markers in `files`. */
export type Merge = { kind: "clean"; tree: string } | { kind: "conflicts"; tree: string; files: string[] };

type NewCommit = {
  /** A commit or a tree. */
  treeOf: string;
  parents: string[];
  message: string;
  author?: Author | undefined;
  signOff?: boolean | undefined;
  /** With a fixed time, the same input gives the same commit again after a crash. */
  at?: number | undefined;
};

/** Reading and making commits, with no working copy. */
export type History = {
  /** The commit that a ref or id names; nothing when there is none, as in a repository with no commits. */
  resolve(ref: string): Promise<string | undefined>;
  /** The tree of a commit that is given by its id. */
  treeOf(commit: string): Promise<string>;
  readFile(commit: string, path: string): Promise<string | undefined>;
  listFiles(commit: string): Promise<string[]>;
  diff(from: string, to: string): Promise<string>;
  changes(from: string, to: string): Promise<FileChange[]>;
  isAncestor(ancestor: string, descendant: string): Promise<boolean>;
  mergeBase(a: string, b: string): Promise<string | undefined>;
  commit(commit: NewCommit): Promise<string>;
  tryMerge(a: string, b: string): Promise<Merge>;
};

const OBJECT_ID = /^[0-9a-f]{40}$/;

export function readHistory(repository: Pick<GitOptions, "cwd" | "env">): History {
  const git = async (...args: string[]) => (await runGit(args, repository)).out;
  const ask = (...args: string[]) => runGit(args, { ...repository, answers: [1] });

  const known = new LRUCache<string, string>({
    maxSize: 8_000_000,
    sizeCalculation: (text, key) => text.length + key.length,
  });

  /** What git says of objects that are named by their ids never changes, and every pass asks for it again. */
  async function recall(question: string, ids: string[], find: () => Promise<string>): Promise<string> {
    const key = [question, ...ids].join(" ");
    const answer = known.get(key) ?? (await find());
    if (answer && ids.every((id) => OBJECT_ID.test(id))) known.set(key, answer);
    return answer;
  }

  const treeOf = (commit: string) =>
    recall("tree", [commit], async () => (await git("rev-parse", "--verify", `${commit}^{tree}`)).trim());

  return {
    treeOf,
    async resolve(ref) {
      const { out } = await ask("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
      return out.trim() || undefined;
    },
    async readFile(commit, path) {
      if (/\n|^\.\.?\//.test(path)) return undefined;
      // Through the tree, so that a commit that is missing cannot pass for a file that is.
      const tree = await treeOf(commit);
      const options = { ...repository, input: `${tree}:${path}\n` };
      const out = await recall(
        `file ${path}`,
        [tree],
        async () => (await runGit(["cat-file", "--batch", "--follow-symlinks"], options)).out,
      );
      const header = /^[0-9a-f]+ blob \d+\n/.exec(out);
      return header ? out.slice(header[0].length, -1) : undefined;
    },
    listFiles: async (commit) => fields(await git("ls-tree", "-r", "-z", "--name-only", commit)),
    diff: (from, to) => git("diff-tree", "-r", "--patch", "--find-renames", from, to),
    changes: async (from, to) =>
      parseChanges(
        await recall("changes", [from, to], () =>
          git("diff-tree", "-r", "-z", "--raw", "--numstat", "--no-renames", from, to),
        ),
      ),
    isAncestor: async (a, b) => (await ask("merge-base", "--is-ancestor", a, b)).code === 0,
    mergeBase: async (a, b) =>
      (await recall("base", [a, b], async () => (await ask("merge-base", a, b)).out.trim())) || undefined,
    async commit({ treeOf, parents, message, author = DEFAULT_AUTHOR, signOff, at }) {
      const env = { ...repository.env };
      for (const role of ["AUTHOR", "COMMITTER"]) {
        env[`GIT_${role}_NAME`] = author.name;
        env[`GIT_${role}_EMAIL`] = author.email;
        if (at !== undefined) env[`GIT_${role}_DATE`] = `@${Math.floor(at / 1000)} +0000`;
      }
      const trailer = signOff ? `\nSigned-off-by: ${author.name} <${author.email}>\n` : "";
      const input = `${message.replaceAll("\0", "").trim()}\n${trailer}`;
      const args = ["commit-tree", `${treeOf}^{tree}`, ...parents.flatMap((parent) => ["-p", parent])];
      return (await runGit(args, { ...repository, env, input })).out.trim();
    },
    async tryMerge(a, b) {
      const flags = ["--write-tree", "-z", "--name-only", "--no-messages", "--allow-unrelated-histories"];
      const merge = async () => {
        const { out, code } = await ask("merge-tree", ...flags, a, b);
        return out && `${code}\0${out}`;
      };
      const [code, tree, ...files] = fields(await recall("merge", [a, b], merge));
      if (!tree) throw new Error(`cannot merge ${a} and ${b}: the mirror lacks one of them`);
      return code === "0" ? { kind: "clean", tree } : { kind: "conflicts", tree, files };
    },
  };
}

// git prints two fields a file (modes and status, then path), and after them one of line counts a file.
function parseChanges(out: string): FileChange[] {
  const all = fields(out);
  const count = all.length / 3;
  return all.slice(2 * count).map((counts, index) => {
    const [added, removed] = counts.split("\t");
    const letter = all[2 * index]?.at(-1);
    return {
      path: all[2 * index + 1] ?? "",
      status: letter === "A" ? "added" : letter === "D" ? "deleted" : "modified",
      added: Number(added) || 0,
      removed: Number(removed) || 0,
    };
  });
}
