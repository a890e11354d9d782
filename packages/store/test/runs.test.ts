import { sketchRun } from "@nightloom/testkit";
import { expect, it } from "vitest";
import { onBothDatabases } from "./both-databases.ts";

const newRun = (id, fields = {}) => sketchRun({ id, issue: 1, ...fields });
const FAILED = { kind: "failed", cause: "attempts" };

onBothDatabases("runs", ({ open }) => {
  it("gives an issue one run, however many processes claim it at once", async () => {
    const stores = [await open(), await open()];
    const made = await Promise.all(stores.map((store, at) => store.runs.create(newRun(`run-${at}`))));
    expect(made.filter(Boolean)).toHaveLength(1);
  });

  it("replaces an issue's run once, and keeps the old one on record", async () => {
    const { runs } = await open();
    const first = await runs.create(newRun("a", { status: FAILED }));
    expect(await runs.create(newRun("b"), first)).toMatchObject({ id: "b" });
    expect(await runs.create(newRun("c"), first)).toBeUndefined();
    expect((await runs.latest("shop", [1, 2])).map(({ id }) => id)).toEqual(["b"]);
    expect(await runs.list({ issue: 1, limit: 10 })).toHaveLength(2);
    const old = await runs.get("a");
    expect(old.replaced).toBe(true);
    await runs.save(old, { ...old, pullRequest: { state: "open" } });
    expect(await runs.active()).toMatchObject([{ id: "b" }]);
  });

  it("gives a long task back whole, to another process too, and follows a change to it", async () => {
    const [{ runs }, other] = [await open(), await open()];
    const task = { ...newRun("a").task, body: "log\n".repeat(20_000) };
    const first = await runs.create({ ...newRun("a"), task });
    const second = await runs.save(first, { ...first, warnings: ["One"] });
    expect((await other.runs.get("a")).task).toEqual(task);
    await runs.save(second, { ...second, task: { ...task, title: "New" } });
    expect(await other.runs.active()).toMatchObject([{ task: { title: "New", body: task.body } }]);
  });

  it("allows any number of runs with no issue", async () => {
    const { runs } = await open();
    for (const id of ["a", "b"]) await runs.create(newRun(id, { issue: undefined }));
    expect(await runs.active()).toHaveLength(2);
  });

  it("refuses a write from a stale reader, and fences the epoch that lost the run", async () => {
    const { runs } = await open();
    const made = await runs.create(newRun("a"));
    const mine = await runs.save(made, { ...made, notes: { plan: "a\0b" } });
    expect(await runs.epochs(["a", "none"])).toEqual(new Map([["a", mine.epoch]]));
    await runs.save(mine, { ...mine, status: { kind: "cancelled" } });
    expect(await runs.epochs(["a"])).toEqual(new Map([["a", mine.epoch + 1]]));
    expect(await runs.save(mine, { ...mine, warnings: ["late"] })).toBeUndefined();
    await runs.touch(mine, ["late.ts"]);
    expect(await runs.get("a")).toMatchObject({
      status: { kind: "cancelled" },
      notes: { plan: "a\0b" },
      touched: [],
    });
  });

  it("keeps a run active until it has ended, is settled and has no open pull request", async () => {
    const { runs } = await open();
    let run = await runs.create(newRun("a"));
    const counts = [];
    for (const change of [
      { status: { kind: "ready" }, settled: false },
      { settled: true, pullRequest: { state: "open" } },
      { pullRequest: { state: "merged" } },
    ]) {
      run = await runs.save(run, { ...run, ...change });
      counts.push((await runs.active()).length);
    }
    expect(counts).toEqual([1, 1, 0]);
  });

  it("loses no change to a control that two processes make at once", async () => {
    const stores = [await open(), await open()];
    await Promise.all(
      stores.map(({ controls }, at) =>
        controls.update("paused", ({ all, repos }) => ({ all, repos: [...repos, `r${at}`] })),
      ),
    );
    expect((await stores[0].controls.get("paused")).repos.sort()).toEqual(["r0", "r1"]);
  });
});
