import { existsSync } from "node:fs";
import { glob, mkdir, mkdtemp, readFile, realpath, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Env, GitError, isolatedEnv, runGit } from "@nightloom/git";
import { type History, readHistory } from "./history.ts";
import { isOnThisMachine, type Remote, RemoteError, reach } from "./remote.ts";

export type MirrorOptions = {
  /** A bare repository that only this process uses. It is made when it is missing. */
  folder: string;
  /** Asked before each fetch and push, so that a token can be renewed. */
  remote: () => Remote | Promise<Remote>;
  /** The conductor's environment, for PATH and the user's git credentials. */
  env: Env;
};

/** `foreign-commits`: the branch is not where we left it (`head` is absent when it was deleted). */
export type PushOutcome = { kind: "pushed" } | { kind: "foreign-commits"; head: string | undefined };

/** The conductor's own copy of a repository, shared by all its runs. Open it once a process. */
export type Mirror = History & {
  readonly folder: string;
  readonly remote: MirrorOptions["remote"];
  /** Brings every branch (as `refs/heads/NAME`) and tag up to date. Throws a `RemoteError`. */
  fetch(): Promise<void>;
  /** The branches and tags of the last fetch, as the text of a clone's `packed-refs`. */
  cloneRefs(): Promise<string>;
  /** Keeps a commit under a ref that begins `refs/nightloom/`. */
  keep(ref: string, commit: string): Promise<void>;
  /**
   * Moves a `nightloom/…` branch forward to `commit`, only if it is at `expected` (left out: only if it does
   * not exist) or already at `commit`. Throws a `RemoteError`.
   */
  push(target: { commit: string; branch: string; expected?: string | undefined }): Promise<PushOutcome>;
  /** What `commit` has beyond `base`, for another machine's mirror. Empty when that is nothing. */
  bundle(commit: string, base: string): Promise<Uint8Array>;
  /** Takes in a bundle. Its base must have been fetched. */
  unbundle(bundle: Uint8Array): Promise<void>;
};

const FETCH = [
  "fetch",
  "--quiet",
  "--prune",
  "--update-shallow",
  "--no-write-fetch-head",
  "--no-auto-gc",
  "--no-recurse-submodules",
];
const REFSPECS = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
// With `updateInstead` or `ignore`, a push would change the checkout of a user who is trying the branch out.
const SPARE_CHECKOUT =
  "--receive-pack=git -c receive.denyCurrentBranch=refuse -c receive.autogc=false receive-pack";
const FETCHES_PER_GC = 200;

/** Opens a mirror, and clears what a killed process left in it. Does not fetch. */
export async function openMirror({ folder: given, remote, env: host }: MirrorOptions): Promise<Mirror> {
  const folder = await prepare(given);
  const local = { cwd: folder, env: { ...isolatedEnv(host), GIT_DIR: folder } };
  const history = readHistory(local);
  const inTurn = oneAtATime();
  let waitingFetch: Promise<void> | undefined;
  let fetches = 0;
  let listing: Promise<Map<string, string>> | undefined;

  /** Only a fetch moves branches and tags, so one listing serves until the next. */
  function listRefs(): Promise<Map<string, string>> {
    listing ??= runGit(
      ["for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/tags"],
      local,
    ).then(
      ({ out }) =>
        new Map(
          out
            .split("\n")
            .slice(0, -1)
            .map((line) => line.split(" ") as [string, string]),
        ),
      (error: unknown) => {
        listing = undefined;
        throw error;
      },
    );
    return listing;
  }

  async function talk(command: string[], refspecs: string[], answers: number[] = []) {
    const { url, env } = reach(await remote(), host);
    const options = { cwd: folder, env: { ...env, GIT_DIR: folder }, answers, timeoutMs: 60 * 60_000 };
    return runGit([...command, "--", url, ...refspecs], options).catch((error: unknown) => {
      throw error instanceof GitError ? new RemoteError(`${url}: ${error.message}`) : error;
    });
  }

  async function withScratchFile<T>(use: (file: string) => Promise<T>): Promise<T> {
    const scratch = await mkdtemp(join(folder, "scratch-"));
    return use(join(scratch, "file")).finally(() => rm(scratch, { recursive: true, force: true }));
  }

  return {
    ...history,
    folder,
    remote,
    resolve: async (ref) =>
      ref.startsWith("refs/heads/") ? (await listRefs()).get(ref) : history.resolve(ref),
    fetch() {
      // Callers share a fetch that has not begun; one that has may be too old for them.
      waitingFetch ??= inTurn(async () => {
        waitingFetch = undefined;
        await talk(FETCH, REFSPECS).finally(() => {
          listing = undefined;
        });
        if (++fetches % FETCHES_PER_GC === 0) await runGit(["gc", "--auto", "--quiet"], local);
      });
      return waitingFetch;
    },
    async cloneRefs() {
      const lines = [...(await listRefs())].map(([ref, id]) => `${id} ${ref}\n`);
      return lines.join("").replaceAll(" refs/heads/", " refs/remotes/origin/");
    },
    async keep(ref, commit) {
      if (!ref.startsWith("refs/nightloom/")) throw new Error(`${ref} is not under refs/nightloom/`);
      await runGit(["update-ref", ref, commit], local);
    },
    async push({ commit, branch, expected = "" }) {
      if (!branch.startsWith("nightloom/")) throw new Error(`refusing to push ${branch}: not nightloom/…`);
      // The lease alone would let a push drop the commits up to `expected`, and those may be a person's.
      if (expected && !(await history.isAncestor(expected, commit)))
        throw new Error(`refusing to push ${branch}: that would drop its commit ${expected}`);
      const ref = `refs/heads/${branch}`;
      const push = [
        "push",
        "--no-verify",
        "--no-recurse-submodules",
        ...(isOnThisMachine((await remote()).url) ? [SPARE_CHECKOUT] : []),
        `--force-with-lease=${ref}:${expected}`,
      ];
      try {
        await talk(push, [`${commit}:${ref}`]);
        return { kind: "pushed" };
      } catch (error) {
        // Only the remote can tell a lost lease from a push that arrived and then timed out.
        const head = (await talk(["ls-remote"], [ref])).out.split("\t")[0] ?? "";
        if (head === commit) return { kind: "pushed" };
        if (head !== expected) return { kind: "foreign-commits", head: head || undefined };
        throw error;
      }
    },
    async bundle(commit, base) {
      if (await history.isAncestor(commit, base)) return new Uint8Array();
      const ref = `refs/nightloom/bundled/${commit}`;
      await runGit(["update-ref", ref, commit], local);
      return withScratchFile(async (file) => {
        await runGit(["bundle", "create", "--quiet", file, ref, `^${base}`], local);
        return readFile(file);
      });
    },
    async unbundle(bundle) {
      if (bundle.length === 0) return;
      await withScratchFile(async (file) => {
        await writeFile(file, bundle);
        await runGit(["bundle", "unbundle", file], local);
      });
    },
  };
}

/** Reads a mirror that another process may be using, and changes nothing. Gives nothing when there is none. */
export function readMirror({
  folder,
  env,
}: Omit<MirrorOptions, "remote">): Pick<History, "resolve" | "readFile" | "diff" | "changes"> | undefined {
  if (!existsSync(join(folder, "HEAD"))) return undefined;
  return readHistory({ cwd: folder, env: { ...isolatedEnv(env), GIT_DIR: folder } });
}

// Unreachable objects are kept long, because a parked working copy may still lean on them.
const SETTINGS = `[core]
\trepositoryformatversion = 0
\tbare = true
\tfsync = committed
\tfilesRefLockTimeout = 10000
\tpackedRefsTimeout = 10000
[gc]
\tautoDetach = false
\tpruneExpire = 3.months.ago
`;

async function prepare(folder: string): Promise<string> {
  if (existsSync(join(folder, "HEAD"))) {
    const litter = ["*.lock", "gc.pid", "scratch-*", "refs/**/*.lock", "objects/pack/tmp_*"];
    for await (const path of glob(litter, { cwd: folder })) {
      await rm(join(folder, path), { recursive: true, force: true });
    }
  } else {
    const unfinished = `${folder}.new`;
    for (const path of [folder, unfinished]) await rm(path, { recursive: true, force: true });
    // Not by `git init`, whose default formats change with git's version, while the settings here do not.
    for (const part of ["objects/info", "refs"]) await mkdir(join(unfinished, part), { recursive: true });
    await writeFile(join(unfinished, "HEAD"), "ref: refs/heads/main\n");
    await writeFile(join(unfinished, "config"), SETTINGS);
    await rename(unfinished, folder);
  }
  return realpath(folder);
}

function oneAtATime(): (task: () => Promise<void>) => Promise<void> {
  let last = Promise.resolve();
  return (task) => {
    last = last.then(task, task);
    return last;
  };
}
