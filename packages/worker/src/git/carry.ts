// Moves a branch's own change from one base to another, however the two are related: the base may have moved
// forward, been rewritten, or be another branch altogether.
import { fields } from "@nightloom/git";
import { type Committer, type NewCommit, overlay } from "./commit.ts";
import type { History } from "./history.ts";
import { type Merge, merge } from "./merge.ts";
import type { Repository } from "./repository.ts";

/** The change is what `head` has beyond `oldBase`. Nothing of `oldBase` itself comes along. */
export type Move = { head: string; oldBase: string; newBase: string };

export type Carry = Move & {
  /** The files of the result: those of `tryCarry`, once its conflicts are resolved. A commit or a tree. */
  treeOf: string;
  /**
   * `linear` makes each commit again on the new base, with its author and message, as a rebase does.
   * `append` adds one merge commit, so that no push needs force. It is linear too where a merge would bring
   * back commits that the new base has dropped.
   */
  history: "linear" | "append";
  /** For the merge commit, or for a last commit with what the others do not account for. */
  message: string;
  committer: Committer;
};

export type Carrier = {
  /** The files that the change gives on the new base, or its conflicts. */
  tryCarry(move: Move): Promise<Merge>;
  /** Makes the commits, and gives the new head. That is `newBase` when it has the whole change already. */
  carry(carry: Carry): Promise<string>;
};

type Commit = (commit: NewCommit) => Promise<string>;

const LOG = ["log", "-z", "--reverse", "--topo-order", "--no-merges", "--min-parents=1", "--date=raw"];
const LOG_FORMAT = "--format=%H%n%P%n%an%n%ae%n%ad%n%B";

export function openCarrier(repository: Repository, history: History, commit: Commit): Carrier {
  /** The same files, in a commit that descends from `ancestor`. git then takes that as the merge's base. */
  async function descendingFrom(ancestor: string, side: string): Promise<string> {
    if (await history.isAncestor(ancestor, side)) return side;
    return repository.recall("joined", [ancestor, side], () =>
      commit({ treeOf: side, parents: [side, ancestor], message: "Scratch", at: 0 }),
    );
  }

  async function tryCarry({ head, oldBase, newBase }: Move): Promise<Merge> {
    const [ours, theirs] = await Promise.all([
      descendingFrom(oldBase, head),
      descendingFrom(oldBase, newBase),
    ]);
    return merge(repository, ours, theirs, newBase);
  }

  async function listOwnCommits({ head, oldBase, newBase }: Move) {
    const { out } = await repository.git([...LOG, LOG_FORMAT, head, `^${oldBase}`, `^${newBase}`, "--"]);
    return fields(out).map((entry) => {
      const [id = "", parent = "", name = "", email = "", date = "", ...lines] = entry.split("\n");
      return { id, parent, original: { name, email, date: `@${date}` }, message: lines.join("\n") };
    });
  }

  async function replay({ treeOf, message, committer, ...move }: Carry): Promise<string> {
    const [own, result] = await Promise.all([listOwnCommits(move), history.treeOf(treeOf)]);
    let tip = move.newBase;
    let metConflict = false;
    for (const each of own) {
      const step = await tryCarry({ head: each.id, oldBase: each.parent, newBase: tip });
      metConflict ||= step.kind === "conflicts";
      const isOurLast = each === own.at(-1) && each.original.email === committer.author?.email;
      const resolved = step.kind === "clean" ? [] : step.conflicts.flatMap(({ paths }) => paths);
      const tree = isOurLast ? result : await overlay(repository, step.tree, result, resolved);
      // After a conflict, a commit may be empty only because the resolution took its lines. It keeps its credit.
      if (tree === (await history.treeOf(tip)) && !metConflict) continue;
      tip = await commit({
        ...committer,
        signOff: false,
        treeOf: tree,
        parents: [tip],
        message: each.message,
        original: each.original,
      });
    }
    if ((await history.treeOf(tip)) === result) return tip;
    return commit({ ...committer, treeOf: result, parents: [tip], message });
  }

  return {
    tryCarry,
    async carry(carry) {
      const { head, oldBase, newBase, treeOf, message, committer } = carry;
      const canAppend = carry.history === "append" && (await history.isAncestor(oldBase, newBase));
      return canAppend ? commit({ ...committer, treeOf, parents: [head, newBase], message }) : replay(carry);
    },
  };
}
