// How a pull request's branch stands to its base, by git alone.
import type { PullRequest } from "@nightloom/forge";
import type { Run, RunEvent } from "@nightloom/runs";
import type { Fork } from "@nightloom/worker";
import { isMergedByRebase } from "../base-branch.ts";
import type { LocalMirror } from "../lease.ts";
import type { Repo } from "../site.ts";
import { findChangesToChecks } from "../steps/changes-to-checks.ts";

export type BaseFacts = {
  /** The base branch's newest commit. */
  commit: string;
  /**
   * `stale`: the head must not be merged with the history that it has. It holds commits that the base has
   * dropped, or a merge that a rebase would lose.
   */
  relation: "current" | "behind" | "stale" | "conflicts";
};

export type Branch = {
  head: string;
  base: BaseFacts;
  /** It holds commits that the base has dropped, whether or not it conflicts too. */
  holdsDropped: boolean;
  /** The changed files that alter what the checks run. Read only under `merge: auto`. */
  altersChecks: string[];
  /** What the run's record has yet to learn: that a person pushed, or that the base has another name. */
  news?: RunEvent | undefined;
};

type Parts = { repo: Repo; mirror: LocalMirror };

/** Gives nothing when either branch is gone, or they share no history. Fetch first. */
export async function readBranch(
  parts: Parts,
  run: Run,
  pull: PullRequest,
  now: number,
): Promise<Branch | undefined> {
  const { repo, mirror } = parts;
  const { base: known, branch } = run.work;
  const head = await mirror.resolve(`refs/heads/${branch}`);
  const fork = head && known && (await mirror.findFork({ head, base: { ...known, ref: pull.base } }));
  if (!head || !fork) return undefined;

  const range = { base: fork.commit, head };
  const isAuto = repo.settings.merge === "auto";
  const found = {
    head,
    base: { commit: fork.tip, relation: await relate(parts, pull, head, fork) },
    holdsDropped: fork.base === "rewritten",
    altersChecks: isAuto ? await findChangesToChecks({ ...parts, run }, range) : [],
  };
  if (head !== run.work.head) {
    const files = (await mirror.changes(fork.commit, head)).map(({ path }) => path);
    const commit = { head, parents: [head], base: { ref: pull.base, commit: fork.commit }, files };
    return { ...found, news: { kind: "person-pushed", commit, at: now } };
  }
  const isRetargeted = pull.base !== known.ref || pull.number !== run.pullRequest?.number;
  const { number, url } = pull;
  return isRetargeted
    ? { ...found, news: { kind: "retargeted", ref: pull.base, pull: { number, url } } }
    : found;
}

async function relate(
  { repo, mirror }: Parts,
  pull: PullRequest,
  head: string,
  fork: Fork,
): Promise<BaseFacts["relation"]> {
  const move = { head, oldBase: fork.commit, newBase: fork.tip };
  if (fork.base !== "current" && (await mirror.tryCarry(move)).kind === "conflicts") return "conflicts";
  if (fork.base === "rewritten") return "stale";

  const commits = repo.settings.merge === "auto" ? await mirror.listCommits(head, [fork.commit]) : [];
  const hasMerge = commits.some(({ parents }) => parents.length > 1);
  if (hasMerge && (await isMergedByRebase(repo, pull.base, pull.branch))) return "stale";
  return fork.base === "current" ? "current" : "behind";
}
