// What earlier formats stored, with a run in every state, opens whole and goes on. See record.ts.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createNight, git, peer, ROOT, startPostgres, writeFiles } from "@nightloom/testkit";
import { expect, onTestFinished, test } from "vitest";
import { localised, unpack } from "./archive.ts";
import { nightOptions } from "./night.ts";

const KEPT = join(ROOT, "test/snapshots/nights");
const postgres = peer("postgres");

async function restore(name) {
  const kept = JSON.parse(readFileSync(join(KEPT, name), "utf8"));
  const server = kept.postgres && (await startPostgres());
  if (server) onTestFinished(server.close);
  const database = await server?.createDatabase();
  const night = await createNight(nightOptions(database));
  rmSync(night.repo, { recursive: true });
  unpack(kept.files, night);
  await server?.query(localised(kept.postgres, night), database);
  return { night, status: JSON.parse(localised(JSON.stringify(kept.status), night)) };
}

for (const name of readdirSync(KEPT)) {
  const isFleet = name.includes("postgres");
  test.skipIf(isFleet && postgres.absent)(
    `${name} opens whole and goes on ${isFleet ? postgres.note : ""}`,
    async () => {
      const { night, status } = await restore(name);
      await using _ = night;
      // Advice may be worded anew, and a run that only waits for its turn no longer names a time.
      const facts = status.map(({ next, wakeAt, cause, cost, ...run }) => ({
        ...run,
        ...(run.issue && cause && { cause }),
        cost: expect.closeTo(cost, 9),
      }));
      expect(new Set(facts.map(({ state }) => state)).size).toBe(7);
      expect((await night.json("status")).runs).toMatchObject(facts);

      writeFiles(night.shared, { morning: "" });
      for (const words of ["unblock 2 Red.", "unblock 10", "retry 3", "resume"])
        expect(await night.conductor(...words.split(" "))).toMatchObject({ exitCode: 0 });
      await night.conductor("run", "--drain");

      const { runs } = await night.json("status");
      const woken = [0, 2, 3, 10, 11, 13];
      const rest = (all) =>
        all.filter(({ issue }) => !woken.includes(issue)).map(({ id, state, head }) => [id, state, head]);
      expect(rest(runs)).toEqual(rest(status));
      const work = runs
        .filter(({ issue }) => woken.includes(issue))
        .map(({ issue, state, branch }) => [
          issue,
          state,
          git(night.repo, "show", `${branch}:file-${issue}.txt`),
        ]);
      const both = "evening\nmorning";
      expect(work).toEqual([
        [0, "done", "morning"],
        [2, "done", both],
        [3, "done", both],
        [10, "done", "evening"],
        [11, "done", both],
        [13, "done", both],
      ]);
    },
  );
}
