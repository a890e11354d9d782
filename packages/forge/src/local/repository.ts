import { existsSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { GitError, runGit, stampRefs, userEnv } from "@nightloom/git";
import { isOwnBranch } from "../core/branch-name.ts";
import { ForgeError } from "../core/forge-error.ts";

type GitOptions = {
  input?: string;
  env?: Record<string, string>;
  /** The command may run the user's hooks, as a ref's update does. */
  runsHooks?: boolean;
};

/** Branch names, with the commit at each one's tip. */
export type Tips = Map<string, string>;

const USUAL_BASES = ["main", "master", "trunk", "develop"];

const MOST_OUTPUT = 100_000_000;

function asOutage(error: unknown): never {
  throw error instanceof GitError ? new ForgeError("unavailable", error.message) : error;
}

/** The user's repository, bare or not. Nothing here touches a checkout or an index. */
export class Repository {
  readonly path: string;
  readonly #base: string | undefined;
  readonly #listings = new Map<string, { stamp: string | undefined; text: string }>();
  #nextTips: Promise<Tips> | undefined;

  constructor(path: string, base: string | undefined) {
    this.path = path;
    this.#base = base;
  }

  /** Runs git, and leaves the exit code to the caller. */
  async attempt(args: string[], { input = "", env, runsHooks }: GitOptions = {}) {
    if (!existsSync(this.path)) {
      throw new ForgeError(
        "refused",
        `${this.path} does not exist; set "url" to the folder of a git repository`,
      );
    }
    const result = await runGit(args, {
      cwd: this.path,
      // A folder inside a repository cannot be cloned, so it must not pass for one.
      env: { ...userEnv(process.env), GIT_CEILING_DIRECTORIES: dirname(realpathSync(this.path)), ...env },
      input,
      local: !runsHooks,
      answers: "any",
      maxBytes: MOST_OUTPUT,
    }).catch(asOutage);
    if (result.err.startsWith("fatal: not a git repository")) {
      throw new ForgeError(
        "refused",
        `${this.path} is not a git repository; set "url" to a repository's top folder, or run "git init" there`,
      );
    }
    return { ...result, ok: result.code === 0 };
  }

  /** Runs git, and gives what it printed. */
  async git(args: string[], options?: GitOptions): Promise<string> {
    const { ok, out, err } = await this.attempt(args, options);
    if (!ok) throw new ForgeError("refused", `git failed in ${this.path}: ${err.trim()}`);
    return out;
  }

  /** Runs a command whose answer changes only with the branches and the checkouts, if those have changed. */
  async #list(args: string[], what?: "checkouts"): Promise<string> {
    const stamp = stampRefs(this.path, what);
    const known = this.#listings.get(args.join(" "));
    if (stamp && known?.stamp === stamp) return known.text;
    const text = await this.git(args);
    // A branch that moved meanwhile may move back.
    if (stampRefs(this.path, what) === stamp) this.#listings.set(args.join(" "), { stamp, text });
    return text;
  }

  /** Callers share a listing that has not begun; one that has may be too old for them. */
  tips(): Promise<Tips> {
    this.#nextTips ??= setImmediate().then(() => {
      this.#nextTips = undefined;
      return this.#listTips();
    });
    return this.#nextTips;
  }

  async #listTips(): Promise<Tips> {
    const listing = await this.#list([
      "for-each-ref",
      "--format=%(refname:lstrip=2) %(objectname)",
      "refs/heads",
    ]);
    return new Map(
      listing
        .split("\n")
        .filter(Boolean)
        .map((line) => line.split(" ") as [string, string]),
    );
  }

  /** HEAD names the default branch only in a bare repository; in a checkout it is whatever the user is working on. */
  async defaultBranch(tips: Tips): Promise<string> {
    if (tips.size === 0) {
      throw new ForgeError(
        "refused",
        `${this.path} has no commits yet; make a first one with "git commit", then try again`,
      );
    }
    if (this.#base !== undefined) {
      if (tips.has(this.#base)) return this.#base;
      throw new ForgeError(
        "refused",
        `${this.path} has no branch "${this.#base}"; set "base" to one that it has`,
      );
    }
    const theirs = [...tips.keys()].filter((name) => !isOwnBranch(name));
    if (theirs.length === 1) return theirs[0] as string;
    const read = async (...args: string[]) => (await this.attempt(args)).out.trim();
    const [head, origin, bare] = await Promise.all([
      read("symbolic-ref", "--quiet", "HEAD"),
      read("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"),
      read("rev-parse", "--is-bare-repository"),
    ]);
    const current = head.replace("refs/heads/", "");
    const stated = bare === "true" ? current : origin.replace("refs/remotes/origin/", "");
    const found =
      [stated, ...USUAL_BASES].find((name) => theirs.includes(name)) ??
      (await this.#firstBranch(theirs, current));
    if (found) return found;
    throw new ForgeError("refused", `${this.path} has no clear default branch; name one with "base"`);
  }

  /** HEAD's log starts on the branch that the repository was made with. */
  async #firstBranch(branches: string[], current: string): Promise<string | undefined> {
    const { out } = await this.attempt(["reflog", "show", "--format=%gs", "HEAD", "--"]);
    const first = [...out.matchAll(/^checkout: moving from (\S+)/gm)].at(-1)?.[1];
    return [first, current].find((name) => name !== undefined && branches.includes(name));
  }

  /** The repository's working trees, with the branch that each has checked out. */
  async checkouts(): Promise<{ folder: string; branch?: string }[]> {
    const listing = await this.#list(["worktree", "list", "--porcelain"], "checkouts");
    const checkouts = listing
      .split("\n\n")
      .filter((block) => block.startsWith("worktree ") && !/^bare$/m.test(block))
      .map((block) => ({
        folder: /^worktree (.*)/.exec(block)?.[1] ?? "",
        branch: /^branch refs\/heads\/(.*)/m.exec(block)?.[1],
      }));
    // For a submodule or a separate git folder, git lists that folder in place of the working tree.
    const own = realpathSync(this.path);
    const unlisted = existsSync(join(own, ".git")) && !checkouts.some(({ folder }) => folder === own);
    return unlisted ? [...checkouts, { folder: own }] : checkouts;
  }

  /** Whether writing this path, given with its links resolved, would show in the user's `git status`. */
  async wouldShow(path: string): Promise<boolean> {
    const holders = (await this.checkouts()).filter(({ folder }) => path.startsWith(folder + sep));
    const [innermost] = holders.sort((a, b) => b.folder.length - a.folder.length);
    if (!innermost) return false;
    return !(await this.attempt(["-C", innermost.folder, "check-ignore", "--quiet", "--", path])).ok;
  }
}
