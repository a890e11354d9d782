/** What all of the conductor's branches start with. */
export const BRANCH_PREFIX = "nightloom/";

const SLUG_LENGTH = 48;

/** A title as a short run of lower-case ASCII words, safe in a ref, a file name and a URL. */
export function slugOf(title: string): string {
  const words = title
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ["issue"];
  const slug = words.join("-");
  if (slug.length <= SLUG_LENGTH) return slug;
  const lastGap = slug.lastIndexOf("-", SLUG_LENGTH);
  return slug.slice(0, lastGap > 0 ? lastGap : SLUG_LENGTH);
}

/** The branch for an issue: `nightloom/NUMBER-slug`. A task has a name in place of the number. */
export function branchName(issue: { number: number | string; title: string }): string {
  return `${BRANCH_PREFIX}${issue.number}-${slugOf(issue.title)}`;
}

/** The issue that a branch is for, if it is one of ours. */
export function issueOfBranch(branch: string): number | undefined {
  const digits = /^nightloom\/(\d+)(?:-|$)/.exec(branch)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Whether a branch is one of the conductor's. */
export function isOwnBranch(branch: string): boolean {
  return branch.startsWith(BRANCH_PREFIX);
}
