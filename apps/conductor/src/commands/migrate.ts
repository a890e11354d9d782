import { existsSync } from "node:fs";
import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printJson, table, warn } from "@nightloom/cli";
import type { Config } from "@nightloom/config";
import { mirrorFolder, shelveReviews, shelveWork } from "@nightloom/dispatch";
import { copyStore, openStore, type Run, type Store } from "@nightloom/store";
import { readTraceFile } from "@nightloom/tracer";
import { openMirror } from "@nightloom/worker";
import { localForgeFolder } from "../local-forge-folder.ts";
import { type Globals, readConfig } from "../open-site.ts";

export async function migrate(options: Globals & { to: string }): Promise<void> {
  const config = readConfig(options);
  const { stateDir } = config;
  const traces = readTraceFile(join(stateDir, "trace.db"));
  const copied = await copyStore({ stateDir, traces }, options.to);

  const target = await openStore({ stateDir, database: options.to });
  const keptWork = await shelveAll(config, target).finally(target.close);
  await shareLocalForges(config, options.to);
  const tables = copied.filter(({ rows }) => rows > 0);
  if (options.json) return printJson({ tables, keptWork });
  console.log(
    table(
      ["TABLE", "ROWS"],
      tables.map(({ table, rows }) => [table, String(rows)]),
    ),
  );
  console.log(
    `\nThe counts agree, and ${stateDir} is as it was. Set "database" to that URL on each machine, and start the conductors.`,
  );
}

async function shareLocalForges({ repos, stateDir }: Config, database: string): Promise<void> {
  for (const repo of repos.filter(({ forge }) => forge === "local")) {
    const [from, to] = [
      await localForgeFolder(repo, { stateDir }),
      await localForgeFolder(repo, { stateDir, database }),
    ];
    if (from !== to && existsSync(from)) await cp(from, to, { recursive: true, preserveTimestamps: true });
  }
}

/** Puts unmerged work and saved reviews where every machine can reach them. Gives the number of runs with work. */
async function shelveAll({ stateDir }: Config, store: Store): Promise<number> {
  const runs = await store.runs.list({ latest: true, limit: Number.MAX_SAFE_INTEGER });
  for (const run of runs) await shelveReviews({ store, stateDir }, run);

  let shelved = 0;
  const unmerged = runs.filter(
    ({ files, pullRequest }) => files.length > 0 && pullRequest?.state !== "merged",
  );
  for (const [repo, own] of Map.groupBy(unmerged, (run) => run.repo))
    shelved += await shelveFrom(mirrorFolder(stateDir, repo), own, store);
  return shelved;
}

/** Making a bundle writes to a mirror, so this uses a scratch one that borrows the objects of the real one. */
async function shelveFrom(source: string, runs: Run[], store: Store): Promise<number> {
  const scratch = await mkdtemp(join(tmpdir(), "nightloom-migrate-"));
  try {
    const mirror = await openMirror({
      folder: join(scratch, "mirror.git"),
      remote: () => ({ url: source }),
      env: process.env,
    });
    if (existsSync(source))
      await writeFile(join(mirror.folder, "objects/info/alternates"), join(source, "objects"));
    let shelved = 0;
    for (const run of runs) {
      if (run.head && (await mirror.resolve(run.head)))
        await shelveWork(store, mirror, run).then(() => shelved++);
      else warn(`The work of ${run.id} is no longer in ${source}, so it was not copied.`);
    }
    return shelved;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
