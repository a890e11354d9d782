import { hash } from "node:crypto";
import type { Repository } from "./repository.ts";

/** Enough about a branch's change to know it in the base, even after git has forgotten the branch's commits. */
export type Change = { head: string; forkPoint: string; files: string[]; whole: string; commits: string[] };

/** Flags that keep the user's git settings from changing a diff. */
export const PLAIN_DIFF = [
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--src-prefix=a/",
  "--dst-prefix=b/",
];

const PATCH = [
  ...PLAIN_DIFF,
  "--no-renames",
  "--full-index",
  "--unified=0",
  "--inter-hunk-context=0",
  "--diff-algorithm=myers",
];

/** Like `git patch-id`, it leaves out where in its file a change stands; unlike it, white space counts. */
function fingerprint(patch: string): string {
  const changes = patch.trim().replace(/^(?:@@[^\n]*\n|index [^\n]*\n(?!Binary))/gm, "");
  return hash("sha256", changes).slice(0, 20);
}

async function listCommits(repository: Repository, range: string, files: string[]) {
  const log = await repository.git(
    [
      "--literal-pathspecs",
      "log",
      "--stdin",
      "--no-merges",
      "--full-history",
      "--no-show-signature",
      "--no-follow",
      "--format=%x00%B%x00",
      ...PATCH,
    ],
    { input: [range, "--", ...files, ""].join("\n") },
  );
  return [...log.matchAll(/\0([^\0]*)\0([^\0]*)/g)].map(([, message = "", patch = ""]) => ({
    message,
    print: fingerprint(patch),
  }));
}

/** What `head` adds to `base`. */
export async function describeChange(repository: Repository, head: string, base: string): Promise<Change> {
  // Most changes are one commit, which forks at its parent.
  const newest = await repository.attempt([
    "rev-list",
    "--parents",
    "--max-count=2",
    `${base}..${head}`,
    "--",
  ]);
  const parent = /^\w+ (\w+)\n$/.exec(newest.out)?.[1];
  const forkPoint = parent ?? ((await repository.attempt(["merge-base", base, head])).out.trim() || base);
  if (forkPoint === head) return { head, forkPoint, files: [], whole: "", commits: [] };
  const { files, patch } = await readChange(repository, forkPoint, head);
  const whole = fingerprint(patch);
  if (parent) return { head, forkPoint, files, whole, commits: [whole] };
  const commits = await listCommits(repository, `${base}..${head}`, files);
  return { head, forkPoint, files, whole, commits: commits.map(({ print }) => print) };
}

async function readChange(repository: Repository, from: string, to: string) {
  const out = await repository.git(["diff", "--raw", "-z", "--patch", ...PATCH, from, to, "--"]);
  // Two fields a file, then an empty one, then the patch.
  const end = Math.max(out.indexOf("\0\0"), 0);
  const fields = out.slice(0, end).split("\0");
  return { files: fields.filter((_, at) => at % 2 === 1), patch: out.slice(end + 2) };
}

/** Whether `base` holds the change: by a merge, a fast-forward, a squash or a rebase. It writes no object. */
export async function isMerged(repository: Repository, change: Change, base: string): Promise<boolean> {
  if (change.forkPoint === base) return change.head === base;
  if ((await repository.attempt(["merge-base", "--is-ancestor", change.head, base])).ok) return true;
  if (change.files.length === 0) return false;
  const forkIsKnown = (await repository.attempt(["cat-file", "-e", change.forkPoint])).ok;
  const landed = await listCommits(
    repository,
    forkIsKnown ? `${change.forkPoint}..${base}` : base,
    change.files,
  );
  const prints = new Set(landed.map(({ print }) => print));
  // `git merge --squash` lists the commits in its message, which still tells when a conflict changed the patch.
  const named = landed.some(({ message }) => message.includes(`\ncommit ${change.head}`));
  const rebased = change.commits.length > 0 && change.commits.every((print) => prints.has(print));
  return prints.has(change.whole) || named || rebased;
}
