import { resolve } from "node:path";
import { UsageError } from "@nightloom/cli";
import {
  type Change,
  type GitScope,
  readCheckout,
  readDiffFile,
  readDocuments,
  readGitChange,
} from "@nightloom/review";
import type { Project } from "./open-council.ts";
import type { Target } from "./options.ts";

/** A diff or a document is reviewed against the checkout. It has no scope, so only marks are remembered. */
export function inCheckout(change: Change, place: Project): Change {
  const repository = place.top ? readCheckout(place.top) : undefined;
  return { ...change, repository, memoryKey: { branch: branchOf(place) } };
}

const branchOf = ({ top = process.cwd(), branch = "" }: Project): string => `${top}\n${branch}`;

/** Reads the change that the flags name; with none, the working tree. */
export async function readTarget(
  { files = [], diff, staged, base }: Target,
  place: Project,
): Promise<Change> {
  const { top, config } = place;
  const cwd = process.cwd();
  if (files.length > 0) return inCheckout(await readDocuments(files, cwd, top ?? cwd), place);
  if (diff === "-") return inCheckout(await readDiffFile(process.stdin, "standard input", top ?? cwd), place);
  if (diff !== undefined) return inCheckout(await readDiffFile(resolve(cwd, diff), diff, top ?? cwd), place);
  if (!top)
    throw new UsageError(`${cwd} is not in a git repository; name files to review, or a diff with --diff`);

  const uncommitted: GitScope = staged
    ? { kind: "staged" }
    : { kind: "working-tree", except: config.stateDir };
  const { start, ...change } = await readGitChange(
    top,
    base === undefined ? uncommitted : { kind: "branch", base },
  );
  // A branch keeps its findings through a rebase. Uncommitted work after a commit is another change.
  const scope = base === undefined ? `on ${start}` : place.branch && "commits";
  return { ...change, memoryKey: { branch: branchOf(place), scope } };
}
