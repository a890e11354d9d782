// What a person does to a fleet: start one from a single machine's work, and take a conductor out.

import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Run } from "@nightloom/runs";
import type { Store } from "@nightloom/store";
import { shelveReviews, shelveWork } from "../cluster/shelf.ts";
import { mirrorFolder } from "../places.ts";
import { Refused } from "./records.ts";
import { withScratchMirror } from "./scratch-mirror.ts";

/** Puts unmerged work and saved reviews where every machine can reach them. `missing` is work that is gone. */
export async function shelveAll(
  stateDir: string,
  store: Store,
): Promise<{ shelved: number; missing: Run[] }> {
  const runs = await store.runs.list({ latest: true, limit: Number.MAX_SAFE_INTEGER });
  for (const run of runs) await shelveReviews({ store, stateDir }, run);

  const unmerged = runs.filter(
    ({ work, pullRequest }) => work.files.length > 0 && pullRequest?.state !== "merged",
  );
  const missing: Run[] = [];
  for (const [repo, own] of Map.groupBy(unmerged, (run) => run.repo))
    missing.push(...(await shelveFrom(mirrorFolder(stateDir, repo), own, store)));
  return { shelved: unmerged.length - missing.length, missing };
}

/** Making a bundle writes to a mirror, so this uses a scratch one that borrows the objects of the real one. */
function shelveFrom(source: string, runs: Run[], store: Store): Promise<Run[]> {
  return withScratchMirror(tmpdir(), { remote: async () => ({ url: source }) }, async (mirror) => {
    if (existsSync(source))
      await writeFile(join(mirror.folder, "objects/info/alternates"), join(source, "objects"));
    const missing: Run[] = [];
    for (const run of runs) {
      if (run.work.head && (await mirror.resolve(run.work.head))) await shelveWork(store, mirror, run);
      else missing.push(run);
    }
    return missing;
  });
}

/** Asks the conductors of a machine, or the one at a place, to finish their runs and exit. */
export async function retireConductor(
  { roster }: Store,
  which: { machine: string | undefined; place: string | undefined },
): Promise<{ machine: string; untilGone(): Promise<void> }> {
  const fleet = await roster.live();
  const name = which.machine?.toLowerCase();
  const chosen = fleet.filter(({ machine, place }) =>
    name ? machine.toLowerCase() === name : place === which.place,
  );
  if (fleet.length === 0) throw new Refused("No conductor is running.");
  if (!chosen[0]) {
    const names = [...new Set(fleet.map(({ machine }) => machine))].join(", ");
    throw new Refused(
      `No conductor is running ${name ? `on "${which.machine}"` : "here"}. Name one of ${names}.`,
    );
  }
  const ids = chosen.map(({ id }) => id);
  for (const id of ids) await roster.retire(id);
  return {
    machine: chosen[0].machine,
    async untilGone() {
      while ((await roster.live()).some(({ id }) => ids.includes(id))) await sleep(500);
    },
  };
}
