// What a change must be looked at for before it leaves the machine.
import { DEFAULT_SHARED_FILES, pathInLane } from "@nightloom/admission";
import { inspectChange } from "@nightloom/worker";
import type { Sitting } from "../run/sitting.ts";

/** CI runs these with the repository's secrets as soon as they are pushed. */
const ALWAYS_PROTECTED = [
  ...[".github", ".gitea", ".forgejo"].flatMap((folder) => [`${folder}/workflows/`, `${folder}/actions/`]),
  ...[
    ".gitlab-ci.yml",
    ".circleci/",
    ".buildkite/",
    ".woodpecker/",
    ".woodpecker.yml",
    ".drone.yml",
    "Jenkinsfile",
  ],
];

export type Inspection = {
  /** What a person must allow before the push. */
  concerns: string[];
  weakenedTests: string[];
  outsideLane: string[];
  /** Our other unmerged work that this cannot be merged with. */
  collisions: { issue: number; branch: string; files: string[] }[];
};

export async function inspect(sitting: Sitting): Promise<Inspection> {
  const { run, repo, site, mirror } = sitting;
  const { base, head } = sitting.commits;
  const found = inspectChange(await mirror.diff(base, head), { secrets: site.secrets });

  const allowed = run.approved ?? run.pushed;
  const fresh = allowed ? (await mirror.changes(allowed, head)).map(({ path }) => path) : run.files;
  const guarded = [...ALWAYS_PROTECTED, ...repo.settings.protected];
  const lane = run.task.declarations.lane?.files;
  const free = [...(lane ?? []), ...(repo.settings.sharedFiles ?? DEFAULT_SHARED_FILES)];
  return {
    concerns: [
      ...run.files
        .filter((path) => pathInLane(path, guarded) && fresh.includes(path))
        .map((path) => `${path} is protected`),
      ...found.keys
        .filter(({ path }) => fresh.includes(path))
        .map(({ path, detail }) => `${path} holds ${detail}`),
    ],
    weakenedTests: [...found.deletedTests, ...found.skippedTests].map(
      ({ path, detail }) => `${path}: ${detail}`,
    ),
    outsideLane: lane ? run.files.filter((path) => !pathInLane(path, free)) : [],
    collisions: await findCollisions(sitting),
  };
}

/** Runs that have not delivered yet count too, so that of two that deliver at once, one sees the other. */
async function findCollisions({ run, site, mirror, commits }: Sitting): Promise<Inspection["collisions"]> {
  const mine = new Set(run.files);
  const collisions: Inspection["collisions"] = [];
  for (const other of await site.store.runs.active()) {
    const unmerged = other.pullRequest?.state === "open" || other.state === "running";
    if (other.id === run.id || other.repo !== run.repo || !unmerged || !other.head) continue;
    if (!other.files.some((path) => mine.has(path)) || !(await mirror.resolve(other.head))) continue;
    const trial = await mirror.tryMerge(commits.head, other.head);
    if (trial.kind === "conflicts")
      collisions.push({ issue: other.issue, branch: other.branch, files: trial.files });
  }
  return collisions;
}
