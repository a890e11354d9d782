import { existsSync } from "node:fs";
import { join } from "node:path";
import { openStore } from "@nightloom/store";
import { createRepository, git, scratchFolder, sketchRun, writeFiles } from "@nightloom/testkit";
import { openMirror } from "@nightloom/worker";
import { expect, it, onTestFinished } from "vitest";
import { runPaths } from "../places.ts";
import { pruneEndedRuns } from "./prune.ts";

it("prunes what ended runs have left, but not work that never reached the forge", async () => {
  const stateDir = scratchFolder();
  const store = await openStore({ stateDir });
  onTestFinished(store.close);
  const url = createRepository(join(scratchFolder(), "shop"), { a: "" });
  const mirror = await openMirror({
    folder: join(stateDir, "m.git"),
    remote: () => ({ url }),
    env: process.env,
  });
  await mirror.fetch();
  const first = git(url, "rev-parse", "HEAD");
  const head = await mirror.commit({ treeOf: first, parents: [first], message: "Second" });

  const [merged, failed] = [
    { kind: "done", cause: "merged" },
    { kind: "failed", cause: "attempts", reason: "" },
  ];
  const cases = [
    ["merged", merged, { pushed: head }, ""],
    ["added-to", merged, { head: first, pushed: head }, ""],
    ["no-change", failed, { files: [] }, ""],
    ["never-pushed", failed, {}, "ref bundle"],
    ["partly-pushed", merged, { pushed: first }, "ref bundle"],
    ["deleted", { kind: "done", cause: "branch-deleted" }, { pushed: head }, "ref bundle"],
    ["open", { kind: "ready" }, { pushed: head }, "folder ref bundle"],
    ["blocked", { kind: "blocked", cause: "question", reason: "" }, {}, "folder ref bundle"],
  ];
  const runs = [];
  for (const [id, status, work] of cases) {
    const sketch = sketchRun({ id });
    const run = await store.runs.create({
      ...sketch,
      status,
      work: { ...sketch.work, head, files: ["a"], ...work },
    });
    const { folder, ref } = runPaths(stateDir, run);
    writeFiles(folder, { "agent.log": "" });
    await mirror.keep(ref, head);
    await store.shelf.put(id, `work/${head}`, Buffer.from("bundle"));
    runs.push({ id, folder, ref });
  }

  async function leftAfter(days) {
    const clock = () => Date.now() + days * 86_400_000;
    const site = { store, clock, limits: { keepDays: 30 }, repos: [{ name: sketchRun().repo }] };
    await pruneEndedRuns(
      { site, machine: { stateDir, mirror: async () => mirror } },
      new AbortController().signal,
    );
    const refs = git(mirror.folder, "for-each-ref");
    return Promise.all(
      runs.map(async ({ id, folder, ref }) => {
        const bundles = await store.shelf.list(id, "work/");
        const left = [
          existsSync(folder) && "folder",
          refs.includes(ref) && "ref",
          bundles.length && "bundle",
        ];
        return left.filter(Boolean).join(" ");
      }),
    );
  }
  expect(await leftAfter(29)).toEqual(cases.map(() => "folder ref bundle"));
  expect(await leftAfter(31)).toEqual(cases.map((each) => each[3]));
});
