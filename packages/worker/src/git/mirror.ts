import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@nightloom/git";
import { type Bundler, openBundler } from "./bundle.ts";
import { type Carrier, openCarrier } from "./carry.ts";
import { makeCommit, type NewCommit } from "./commit.ts";
import { openFetcher } from "./fetch.ts";
import { type Fork, type ForkQuestion, findFork, noteFork } from "./fork.ts";
import { type History, readHistory } from "./history.ts";
import { type LargeFiles, openLargeFiles } from "./large-files.ts";
import { type Merge, merge } from "./merge.ts";
import { prepareMirrorFolder } from "./mirror-folder.ts";
import { isOnThisMachine, openRemoteGit, type Remote } from "./remote.ts";
import { openRepository, type Repository } from "./repository.ts";

export type MirrorOptions = {
  /** A bare repository that only this process uses. It is made when it is missing. */
  folder: string;
  /** Asked before each fetch and push, so that a token can be renewed. */
  remote: () => Remote | Promise<Remote>;
  /** The conductor's environment, for PATH and the user's git credentials. */
  env: Env;
};

type Push = {
  commit: string;
  branch: string;
  /** Where the branch must be, unless it is at `commit` already. Left out: it must not exist. */
  expected?: string | undefined;
  /** The commit that `commit` was carried from. Only that one may be dropped from the branch. */
  replaces?: string | undefined;
  /** The base's commit. The LFS files that are new since then are uploaded first. */
  base?: string | undefined;
};

/** `foreign-commits`: the branch is not where we left it (`head` is absent when it was deleted). */
export type PushOutcome = { kind: "pushed" } | { kind: "foreign-commits"; head: string | undefined };

/** The conductor's own copy of a repository, shared by all its runs. Open it once a process. */
export interface Mirror extends History, Carrier, Bundler, Pick<LargeFiles, "fetchLargeFiles"> {
  readonly folder: string;
  readonly remote: MirrorOptions["remote"];
  /** For this package's own use. */
  readonly repository: Repository;
  /** Brings every branch (as `refs/heads/NAME`) and tag up to date. Throws a `RemoteError`. */
  fetch(): Promise<void>;
  /** The branches and tags of the last fetch, as the text of a clone's `packed-refs`. */
  cloneRefs(): Promise<string>;
  commit(commit: NewCommit): Promise<string>;
  /** Merges two commits by the attributes of the second. To move a change to a new base, use `tryCarry`. */
  tryMerge(a: string, b: string): Promise<Merge>;
  /** Gives nothing when the base's branch is gone, or the head shares no history with it. */
  findFork(question: ForkQuestion): Promise<Fork | undefined>;
  /** Keeps a commit under a ref that begins `refs/nightloom/`. */
  keep(ref: string, commit: string): Promise<void>;
  /** Deletes such a ref. git frees what only it had kept after three months. */
  drop(ref: string): Promise<void>;
  /** Moves a `nightloom/…` branch. Throws a `RemoteError`. */
  push(push: Push): Promise<PushOutcome>;
  /** Asks whether we may push at all, and changes nothing. Throws a `RemoteError`. */
  tryPush(commit: string): Promise<void>;
}

const PUSH = ["push", "--no-verify", "--no-recurse-submodules"];
// With `updateInstead` or `ignore`, a push would change the checkout of a user who is trying the branch out.
const SPARE_CHECKOUT =
  "--receive-pack=git -c receive.denyCurrentBranch=refuse -c receive.autogc=false receive-pack";

/** Opens a mirror, and clears what a killed process left in it. Does not fetch. */
export async function openMirror({ folder: given, remote, env: host }: MirrorOptions): Promise<Mirror> {
  const folder = await prepareMirrorFolder(given);
  const repository = openRepository(folder, host);
  const remoteGit = openRemoteGit(folder, remote, host);
  const refs = openFetcher(repository, remoteGit, remote);
  const stored = readHistory(repository);
  const history: History = {
    ...stored,
    resolve: async (ref) =>
      ref.startsWith("refs/heads/") ? (await refs.list()).get(ref) : stored.resolve(ref),
  };
  const { fetchLargeFiles, pushLargeFiles } = openLargeFiles(repository, history, remoteGit, host);

  async function commit(what: NewCommit): Promise<string> {
    const id = await makeCommit(repository, host, what);
    repository.noteSameFiles(id, what.treeOf);
    await noteFork(repository, id, what.parents);
    return id;
  }

  function send(flag: string, refspec: string) {
    return remoteGit((url) => [
      ...PUSH,
      ...(isOnThisMachine(url) ? [SPARE_CHECKOUT] : []),
      flag,
      "--",
      url,
      refspec,
    ]);
  }

  async function push({ commit, branch, expected = "", replaces, base }: Push): Promise<PushOutcome> {
    if (!branch.startsWith("nightloom/")) throw new Error(`refusing to push ${branch}: not nightloom/…`);
    // The lease alone would let a push drop the commits up to `expected`, and those may be a person's.
    if (expected && expected !== replaces && !(await history.isAncestor(expected, commit)))
      throw new Error(`refusing to push ${branch}: that would drop its commit ${expected}`);
    if (base) await pushLargeFiles({ commit, base });
    const ref = `refs/heads/${branch}`;
    try {
      await send(`--force-with-lease=${ref}:${expected}`, `${commit}:${ref}`);
      if (!expected) refs.noteNewBranch(ref, commit);
      return { kind: "pushed" };
    } catch (error) {
      // Only the remote can tell a lost lease from a push that arrived and then timed out.
      const head = (await remoteGit((url) => ["ls-remote", "--", url, ref])).out.split("\t")[0] ?? "";
      if (head === commit) return { kind: "pushed" };
      if (head !== expected) return { kind: "foreign-commits", head: head || undefined };
      throw error;
    }
  }

  return {
    ...history,
    ...openCarrier(repository, history, commit),
    ...openBundler(repository, history, commit),
    folder,
    remote,
    repository,
    commit,
    push,
    fetch: refs.fetch,
    fetchLargeFiles,
    tryMerge: (a, b) => merge(repository, a, b),
    findFork: (question) => findFork(repository, history, question),
    async cloneRefs() {
      const lines = [...(await refs.list())].map(([ref, id]) => `${id} ${ref}\n`);
      return lines.join("").replaceAll(" refs/heads/", " refs/remotes/origin/");
    },
    async keep(ref, id) {
      if (!ref.startsWith("refs/nightloom/")) throw new Error(`${ref} is not under refs/nightloom/`);
      await repository.git(["update-ref", ref, id]);
    },
    async drop(ref) {
      if (!ref.startsWith("refs/nightloom/")) throw new Error(`${ref} is not under refs/nightloom/`);
      await repository.git(["update-ref", "-d", ref]);
      // A conductor that is started for each night may never fetch often enough to come to this.
      await repository.git(["gc", "--auto", "--quiet"]);
    },
    async tryPush(id) {
      await send("--dry-run", `+${id}:refs/heads/nightloom/trial`);
    },
  };
}

/** Reads a mirror that another process may be using, and changes nothing. Gives nothing when there is none. */
export function readMirror({
  folder,
  env,
}: Omit<MirrorOptions, "remote">): Pick<History, "resolve" | "readFile" | "diff" | "changes"> | undefined {
  return existsSync(join(folder, "HEAD")) ? readHistory(openRepository(folder, env)) : undefined;
}
