// Keeps a run's commits and reviews in the database, so that any machine can go on with it.

import { glob, mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { shortCommit } from "@nightloom/format";
import { commitsOf, type Fact, type Run } from "@nightloom/runs";
import type { Store } from "@nightloom/store";
import type { Mirror } from "@nightloom/worker";
import type { Lease } from "../lease.ts";
import { runPaths } from "../places.ts";
import type { Conductor, Repo, Site } from "../site.ts";
import { findTrunk } from "../stack/trunk.ts";
import { isTooLarge } from "../too-large.ts";
import { commitOnto } from "../workspace/make-commit.ts";

export const WORK = "work/";
export const REVIEWS = "reviews/";
/** PostgreSQL drops the connection on a value over 1 GB, which would look like an outage for ever. */
const LARGEST_WORK = 1e9;

const filesOf = (head: string): string => `${WORK}${head}-files`;

/** The same mirror, whose `resolve` also finds a commit that another machine has shelved. */
export function withShelf(mirror: Mirror, { shelf }: Pick<Store, "shelf">): Mirror {
  return {
    ...mirror,
    async resolve(ref) {
      const known = await mirror.resolve(ref);
      const bundle = !known && /^[0-9a-f]{40,}$/.test(ref) && (await shelf.find(WORK + ref));
      if (!bundle) return known;
      await mirror.fetch();
      await mirror.unbundle(bundle);
      return mirror.resolve(ref);
    },
  };
}

/** Shelves what a run's head has beyond its base. */
export async function shelveWork({ shelf }: Store, mirror: Mirror, run: Run): Promise<void> {
  // The branch under a stacked run may be gone by the time that another machine needs this.
  const { head, base, trunk = base?.commit } = run.work;
  if (!head || !base || !trunk || head === trunk) return;
  await shelf.put(run.id, WORK + head, await mirror.bundle(head, trunk, LARGEST_WORK));
  if (head === base.commit) return;
  try {
    // A force push may take the base off the forge before another machine has fetched it.
    await shelf.put(run.id, filesOf(head), await mirror.bundleFiles(head, base.commit, LARGEST_WORK));
  } catch (error) {
    // The old versions of the files count here too. Without them, only the recovery is lost, and says so.
    if (!isTooLarge(error)) throw error;
  }
}

/** Shelves a run's saved reviews. `known` holds the time of each file that is on the shelf already. */
export async function shelveReviews(
  { store, stateDir }: Pick<Site, "store" | "stateDir">,
  run: Run,
  known = new Map<string, number>(),
): Promise<void> {
  const { folder } = runPaths(stateDir, run);
  for await (const name of glob(`${REVIEWS}*/*.{json,md,html,sarif}`, { cwd: folder })) {
    const { mtimeMs } = await stat(join(folder, name));
    if (known.get(name) === mtimeMs) continue;
    await store.shelf.put(run.id, name, await readFile(join(folder, name)));
    known.set(name, mtimeMs);
  }
}

/** Saves runs so that a row never names work that is not on the shelf. */
export function shelvingSave({ site, machine }: Conductor, reviews?: Map<string, number>): Lease["save"] {
  const { store } = site;
  return async (run, next) => {
    const repo = site.repos.find(({ name }) => name === run.repo);
    if (repo && next.work.head !== run.work.head) await shelveWork(store, await machine.mirror(repo), next);
    if (reviews && run.agenda.todo[0]?.kind === "review") await shelveReviews(site, run, reviews);
    const saved = await store.runs.save(run, next);
    const isMerged = ({ pullRequest }: Run): boolean => pullRequest?.state === "merged";
    if (saved && isMerged(saved) && !isMerged(run)) await store.shelf.remove(run.id, WORK);
    return saved;
  };
}

/**
 * Brings to this machine all that a run's next steps read, and gives what its row must learn first. Its mirrors
 * must be `withShelf`.
 */
export async function unshelve(conductor: Conductor, repo: Repo, run: Run): Promise<Fact | undefined> {
  const { site, machine } = conductor;
  const { head, approved, pushed, parents } = run.work;
  if (!head) return undefined;
  const { folder, ref } = runPaths(site.stateDir, run);
  const mirror = await machine.mirror(repo);
  const merges = run.agenda.todo.flatMap((step) => ("commit" in step ? step.commit : []));
  for (const commit of new Set([head, approved, pushed, ...parents, ...merges])) {
    if (commit && !(await mirror.resolve(commit))) await mirror.fetch();
  }

  for (const { name, bytes } of await site.store.shelf.list(run.id, REVIEWS)) {
    const file = join(folder, name);
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(file, bytes, { mode: 0o600 });
  }
  if (!(await mirror.resolve(head))) return replaceLostBase(conductor, repo, run);
  await mirror.keep(ref, head);
  return undefined;
}

/** Makes a run's change again from its files alone, for a base that was purged before this machine had it. */
async function replaceLostBase({ site, machine }: Conductor, repo: Repo, run: Run): Promise<Fact> {
  const { head, base, baseRef } = commitsOf(run);
  if (head === base) return { kind: "base-lost" };
  const mirror = await machine.mirror(repo);
  const found = (await mirror.resolve(`refs/heads/${baseRef}`)) ? baseRef : await repo.forge.defaultBranch();
  const tip = await mirror.resolve(`refs/heads/${found}`);
  const files = await site.store.shelf.find(filesOf(head));
  if (!tip || !files) {
    throw new Error(
      `Its work, ${shortCommit(head)}, cannot be had from the forge or the database. Cancel it, and retry it with --fresh.`,
    );
  }
  const standIn = await mirror.unbundleFiles(files, tip);
  // Only `restack` gives a stacked run another base.
  const ref = run.stack ? baseRef : found;
  const onto = { parents: [standIn.base], base: { ref, commit: standIn.base } };
  const commit = await commitOnto({ machine, repo, run }, standIn.tree, onto);
  // The stand-in for a lower branch holds an agent's files, so it must not count as a maintainer's.
  const trunk = run.work.trunk && (await findTrunk({ repo, mirror }, tip));
  return { kind: "base-lost", rebuilt: { commit, tip, trunk } };
}
