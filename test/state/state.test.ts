// State folders as earlier versions wrote them keep their spend, health and traces.
import { cpSync, globSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { openStore } from "@nightloom/store";
import { createNight, ROOT } from "@nightloom/testkit";
import { readTimeline, readTraceFile } from "@nightloom/tracer";
import { expect, test } from "vitest";

const KEPT = join(ROOT, "test/snapshots/state");

function restore(version, stateDir) {
  cpSync(join(KEPT, version), stateDir, { recursive: true });
  for (const name of globSync("*.db.sql", { cwd: stateDir })) {
    using db = new DatabaseSync(join(stateDir, name.slice(0, -".sql".length)));
    db.exec(`BEGIN; ${readFileSync(join(stateDir, name), "utf8")} COMMIT;`);
  }
}

test.each(readdirSync(KEPT))(
  "a state folder of version %s opens, with its runs, spend, health and traces",
  async (version) => {
    await using night = await createNight({ agent: "true" });
    const { stateDir } = night;
    restore(version, stateDir);

    const runs = (await night.json("status")).runs.toSorted((a, b) => a.issue - b.issue);
    expect(runs).toMatchObject([
      { issue: 1, state: "done", branch: "nightloom/1-add-a-greeting", verdict: "ship" },
      { issue: 2, state: "blocked", reason: expect.stringContaining("Which colour?") },
    ]);
    expect(runs[0].cost).toBeGreaterThan(0);

    // `status` has only read it. This upgrades it.
    const store = await openStore({ stateDir });
    const health = await store.health.read();
    await store.close();
    expect(JSON.stringify([...health])).toContain("benched by hand");
    expect((await night.json("status")).runs).toEqual(expect.arrayContaining(runs));

    const { spans } = await readTimeline(readTraceFile(join(stateDir, "trace.db")), runs[0].id);
    expect(spans.map(({ name }) => name)).toEqual(expect.arrayContaining(["build", "review"]));
  },
);
