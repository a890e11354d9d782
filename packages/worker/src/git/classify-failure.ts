/** `refused` meets every run in the repository, and the last two only this change or its branch. */
export type RemoteFailure = "unavailable" | "refused" | "change-refused" | "too-large";

type Rule = [words: RegExp, failure: RemoteFailure, remedy?: string];

export const BRANCH_IN_THE_WAY =
  'The branch "nightloom" makes every nightloom/… branch impossible. Rename or delete it.';

/** The first rule that matches git's words decides. */
const RULES: Rule[] = [
  [/'refs\/heads\/nightloom' exists; cannot create/, "refused", BRANCH_IN_THE_WAY],
  [
    /exists; cannot create|(directory.file|refname) conflict/,
    "change-refused",
    "Another branch is in the way of this one's name. Rename or delete it.",
  ],
  [
    /promisor remote|lazy fetching disabled/,
    "refused",
    'The repository is a partial clone, which lacks old files. Run "git fetch --refetch --no-filter" in it, or set url to a full clone.',
  ],
  [
    /mismatched algorithms|hash algorithm|unknown object format/i,
    "refused",
    "The repository names its objects with SHA-256. Nightloom works only with SHA-1 repositories.",
  ],
  [
    /shallow update not allowed/,
    "refused",
    'The repository is a shallow clone that cannot take this history. Run "git fetch --unshallow" in it.',
  ],
  [
    /to create or update workflow|if workflow can be created or updated/,
    "change-refused",
    'Give the token write access to Workflows (a classic token: the scope "workflow"), then retry. GitHub can also ask for it when only the base has changed a workflow.',
  ],
  [
    /verified signature|unverified commit|must be signed|unsigned commit|not signed|signed commits/i,
    "refused",
    "The repository takes only signed commits. Set commit.signingKey, and add that key to the author's account.",
  ],
  [
    /cannot force-push|(from|to) force push|denying non-fast-forward/i,
    "change-refused",
    "This branch's history had to be made again on its base. Allow force pushes to nightloom/… branches.",
  ],
  [/checked out branch|currently checked out/, "change-refused"],
  [
    /GH001|file size limit|exceeds? (the )?(max|allowed)|(error:|HTTP) 413|too (large|big).*hook declined/is,
    "too-large",
  ],
  [
    /GH008|push cannot contain secrets|secrets? detected|file (path|extension)s? .*restricted/i,
    "change-refused",
  ],
  [/permission.* denied|insufficient permission|read-only file system/i, "refused"],
  [
    /cannot lock ref|failed to (update|lock)|\.lock': File exists|rate limit|internal server error|no space left|quota exceeded|file too large/i,
    "unavailable",
  ],
  [
    /authentication failed|could not read (username|password)|error: 40[134]|not found|does not appear to be a git repo|dubious ownership|remote rejected|host key verification/i,
    "refused",
  ],
  [
    /certificate (problem|verification|verify)|certificate subject name|remote helper|transport '.*' not allowed|protocol '.*' is not supported|is this a git repository|archived|read.only|not allowed to (push|upload|download)|write access/i,
    "refused",
  ],
  // Git LFS
  [
    /object does not exist|missing object|data quota|LFS budget|authorization error|bad credentials/i,
    "refused",
  ],
  [
    /could not resolve|(failed|unable) to connect|connection|timed out|unreachable|error: (5\d\d|429)/i,
    "unavailable",
  ],
];

/** What a failed fetch or push means. A folder on this machine cannot be down, so there any unknown failure lasts. */
export function classifyFailure(
  said: string,
  canBeDown: boolean,
): { failure: RemoteFailure; remedy?: string | undefined } {
  const [, failure, remedy] = RULES.find(([words]) => words.test(said)) ?? [];
  return { failure: failure ?? (canBeDown ? "unavailable" : "refused"), remedy };
}
