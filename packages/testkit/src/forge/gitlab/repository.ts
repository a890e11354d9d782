// The stand-in's branches, diffs and merges, from real git.
import { attemptGit, git } from "../../git.ts";
import { type Item, now, type Project, Refusal } from "./state.ts";

/** What git printed, whole, or nothing if it failed. */
export function tryGit({ folder }: Project, ...args: string[]): string | undefined {
  const { exitCode, stdout } = attemptGit(folder, ...args);
  return exitCode === 0 ? stdout : undefined;
}

export function branchesOf({ folder }: Project): Map<string, string> {
  const lines = git(folder, "for-each-ref", "--format=%(refname:strip=2) %(objectname)", "refs/heads");
  return new Map(lines.split("\n").map((line) => line.split(" ") as [string, string]));
}

export function diffsBetween({ folder }: Project, from: string, to: string) {
  const paths = git(folder, "diff", "--name-only", "--no-renames", "-z", from, to)
    .split("\0")
    .filter(Boolean);
  return paths.map((path) => {
    const whole = git(folder, "diff", from, to, "--", path);
    return { old_path: path, new_path: path, diff: `${whole.slice(whole.indexOf("\n@@") + 1)}\n` };
  });
}

/** A merge request as the branches now stand. `merged` is the tree that a merge would give. */
export function inspect(project: Project, { fields }: Item) {
  const branches = branchesOf(project);
  if (fields.state === "opened") fields.sha = branches.get(fields.source_branch ?? "") ?? fields.sha;
  const head_sha = fields.sha ?? "";
  const start_sha = branches.get(fields.target_branch ?? "") ?? head_sha;
  const base_sha = git(project.folder, "merge-base", start_sha, head_sha);
  const merged =
    base_sha === start_sha
      ? `${head_sha}^{tree}`
      : tryGit(project, "merge-tree", "--write-tree", start_sha, head_sha);
  return { diff_refs: { base_sha, start_sha, head_sha }, merged: merged?.trim() };
}

export const isDraft = ({ fields }: Item): boolean =>
  /^\s*(?:\[draft\]|\(draft\)|draft:)/i.test(fields.title);

export function merge(
  project: Project,
  item: Item,
  { sha, squash }: { sha?: string; squash?: boolean },
): void {
  const { fields } = item;
  const { diff_refs: refs, merged } = inspect(project, item);
  if (fields.state !== "opened" || isDraft(item) || !merged) throw new Refusal(405, "405 Method Not Allowed");
  if (sha && sha !== refs.head_sha)
    throw new Refusal(409, `SHA does not match HEAD of source branch: ${refs.head_sha}`);
  const parents = ["-p", refs.start_sha, ...(squash ? [] : ["-p", refs.head_sha])];
  const commit = git(project.folder, "commit-tree", merged, ...parents, "-m", fields.title);
  git(project.folder, "update-ref", `refs/heads/${fields.target_branch}`, commit);
  Object.assign(fields, { state: "merged", merged_at: now() });
  for (const [, iid] of (fields.description ?? "").matchAll(/\b(?:closes|fixes) #(\d+)/gi)) {
    const issue = project.items.find((one) => one.kind === "issues" && one.fields.iid === Number(iid));
    if (issue) issue.fields.state = "closed";
  }
}
