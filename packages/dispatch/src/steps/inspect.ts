// What a change must be looked at for before it leaves the machine.

import { DEFAULT_SHARED_FILES, pathInLane } from "@nightloom/admission";
import { FORGES } from "@nightloom/forge";
import { shortCommit } from "@nightloom/format";
import { commitsOf, isAdmitted, shareStack } from "@nightloom/runs";
import { inspectChange } from "@nightloom/worker";
import { isChangeNote } from "../conversation/house-rules.ts";
import type { Cautions } from "../text/pull-request.ts";
import { findChangesToChecks } from "./changes-to-checks.ts";
import type { Uses } from "./context.ts";

type Context = Uses<"journal" | "repo" | "mirror" | "store" | "secrets">;

/** CI runs these with the repository's secrets as soon as they are pushed. */
const ALWAYS_PROTECTED = [
  ...Object.values(FORGES).flatMap(({ ciPaths }) => ciPaths),
  ".circleci/",
  ".buildkite/",
  ".woodpecker/",
  ".woodpecker.yml",
  ".drone.yml",
  "Jenkinsfile",
];

/** `concerns` are what a person must allow before the push. */
export async function inspect(context: Context): Promise<Cautions & { concerns: string[] }> {
  const { journal, repo, mirror, secrets } = context;
  const { work, task } = journal.run;
  const { base, head } = commitsOf(journal.run);
  const [found, altersChecks] = await Promise.all([
    inspectChange(mirror, { base, head }, { secrets }),
    findChangesToChecks({ ...context, run: journal.run }, { base, head }),
  ]);

  const allowed = work.approved ?? work.pushed;
  const fresh = allowed ? (await mirror.changes(allowed, head)).map(({ path }) => path) : work.files;
  const guarded = [...ALWAYS_PROTECTED, ...repo.settings.protected];
  const lane = task.declarations.lane?.files;
  const free = [...(lane ?? []), ...(repo.settings.sharedFiles ?? DEFAULT_SHARED_FILES)];
  return {
    concerns: [
      ...work.files
        .filter((path) => pathInLane(path, guarded) && fresh.includes(path))
        .map((path) => `${path} is protected`),
      ...found.keys
        .filter(({ path }) => fresh.includes(path))
        .map(({ path, detail }) => `${path} holds ${detail}`),
      ...found.held.filter(({ path }) => fresh.includes(path)).map(({ path, detail }) => `${path} ${detail}`),
      ...(work.approved === head ? [] : await findOtherConcerns(context)),
    ],
    altersChecks,
    weakenedTests: [...found.deletedTests, ...found.skippedTests].map(
      ({ path, detail }) => `${path}: ${detail}`,
    ),
    outsideLane: lane ? work.files.filter((path) => !pathInLane(path, free) && !isChangeNote(path)) : [],
    collisions: await findCollisions(context),
  };
}

/** What the head's own files do not show. */
async function findOtherConcerns({ journal, mirror, secrets }: Context): Promise<string[]> {
  const { parents, pushed, leftOut } = journal.run.work;
  const { base, head } = commitsOf(journal.run);
  const concerns = (leftOut?.submodules ?? []).map(
    (path) => `the agent edited inside the submodule ${path}, and the commit lacks those edits`,
  );
  // After a move to a new base, a push sends more commits than the head.
  const known = pushed ? [base, pushed] : [base];
  const unsent = parents.every((id) => known.includes(id)) ? [] : await mirror.listCommits(head, known);
  for (const {
    id,
    parents: [parent = base, other],
  } of unsent.filter(({ id }) => id !== head)) {
    const { keys } = await inspectChange(mirror, { base: other ?? parent, head: id }, { secrets });
    // What a person pushed is on the forge already.
    const sent = pushed && keys.length > 0 ? await mirror.changes(pushed, id) : undefined;
    const fresh = keys.filter((key) => sent?.some(({ path }) => path === key.path) ?? true);
    concerns.push(
      ...fresh.map(({ path, detail }) => `${path} holds ${detail} in the commit ${shortCommit(id)}`),
    );
  }
  return concerns;
}

/** Runs that have not delivered yet count too, so that of two that deliver at once, one sees the other. */
async function findCollisions({ journal: { run }, store, mirror }: Context): Promise<Cautions["collisions"]> {
  const mine = new Set(run.work.files);
  const collisions: Cautions["collisions"] = [];
  for (const other of await store.runs.active()) {
    const { head, files, branch } = other.work;
    const isUnmerged = other.pullRequest?.state === "open" || isAdmitted(other);
    if (other.id === run.id || other.repo !== run.repo || !isUnmerged || !head) continue;
    if (shareStack(run, other)) continue;
    if (!files.some((path) => mine.has(path)) || !(await mirror.resolve(head))) continue;
    const trial = await mirror.tryMerge(commitsOf(run).head, head);
    if (trial.kind === "conflicts") collisions.push({ branch, files: trial.files });
  }
  return collisions;
}
