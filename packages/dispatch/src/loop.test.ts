import { ForgeError } from "@nightloom/forge";
import { openStore } from "@nightloom/store";
import { scratchFolder, sketchRun } from "@nightloom/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { FleetCluster } from "./cluster/pg-boss.ts";
import { conduct } from "./loop.ts";
import { runPass } from "./pass/run-pass.ts";

/** One machine with one repository whose forge is empty, and a queue that only takes notes. */
async function stage({ freeDiskGb = 0, queued = [] } = {}) {
  const stateDir = scratchFolder();
  const store = await openStore({ stateDir });
  onTestFinished(store.close);
  const forge = {
    listQueued: async () => ({ issues: [], broken: [] }),
    listOpenPullRequests: async () => [],
  };
  const settings = { agent: { command: ["true"] }, env: {}, roles: {}, council: {} };
  const site = {
    store,
    stateDir,
    repos: [{ name: "shop", forge, tracker: { name: "shop", forge }, settings }],
    limits: { workers: 1, freeDiskGb, dailySpend: 10, runSpend: 1, pollSeconds: 60, takeoverSeconds: 600 },
    models: { tiers: [], pool: () => [], gateway: { describe: async () => [] } },
    clock: Date.now,
  };
  const machine = { name: "a", place: "a:/state", stateDir };
  const conductor = { site, machine, output: { tracer: { degraded() {} }, report: vi.fn() } };
  const enqueue = vi.fn();
  const claim = { confirm: async () => true, write: (work) => work(store.runs, enqueue), async release() {} };
  let isDue = false;
  const queue = {
    queuedRuns: async () => queued,
    takeRuns: async () => [],
    async requestPass() {
      isDue = true;
    },
    async takePass() {
      const due = isDue;
      isDue = false;
      return due ? claim : undefined;
    },
    async schedulePass() {},
    async heartbeat() {},
    async reclaim() {},
    async checkSchema() {},
  };
  const cluster = new FleetCluster(conductor, queue);
  return {
    conductor,
    cluster,
    store,
    forge,
    queue,
    enqueue,
    addTask: () => store.runs.create(sketchRun({ id: "task", chain: { name: "none", steps: [] } })),
    async pass(admits = () => true) {
      await queue.requestPass();
      const lease = await cluster.takePass();
      const { summary } = await runPass(conductor, lease, admits);
      await lease.finish(summary, 0);
      return store.controls.get("fleetPass");
    },
    drain: () =>
      conduct(conductor, new FleetCluster(conductor, queue), {
        mode: "drain",
        signal: new AbortController().signal,
      }),
  };
}

it("does not call the fleet idle while there is work that this conductor will not start", async () => {
  const { addTask, pass, enqueue } = await stage();
  expect(await pass()).toMatchObject({ idle: true });
  await addTask();
  expect(await pass(() => false)).toMatchObject({ idle: false });
  expect(enqueue).not.toHaveBeenCalled();
});

it("counts its own workers when an outage has emptied the roster", async () => {
  const { addTask, pass, enqueue } = await stage();
  await addTask();
  expect(await pass()).toMatchObject({ idle: false });
  expect(enqueue).toHaveBeenCalledExactlyOnceWith("task", { urgent: true });
});

it("no longer claims the passes after one has failed on this machine", async () => {
  const { forge, pass, cluster, drain, store } = await stage();
  expect(await pass()).toMatchObject({ by: cluster.conductor });
  forge.listQueued = () => Promise.reject(new Error("stale file handle"));
  await expect(drain()).rejects.toThrow("stale file handle");
  expect((await store.controls.get("fleetPass")).by).toBeUndefined();
});

it("ends a drain when no machine has the disk for the runs that wait", async () => {
  const { drain } = await stage({ freeDiskGb: 1e9, queued: ["handed-on"] });
  expect(await drain()).toMatchObject({ worked: [] });
});

it("polls the forge itself before it ends a drain, when another machine could not", async () => {
  const { store, queue, drain } = await stage();
  const problems = [{ message: "a wrong token", error: { badInput: true } }];
  // The other machine takes the pass that the drain asks for first.
  vi.spyOn(queue, "requestPass").mockImplementationOnce(async () => {
    const at = await store.now();
    await store.controls.update("fleetPass", () => ({ at, by: undefined, idle: true, problems }));
  });
  expect((await drain()).problems).toEqual([]);
});

it("does not join with a token that the forge refuses, but does while the forge is down", async () => {
  const { forge, drain } = await stage();
  forge.listOpenPullRequests = () => Promise.reject(new ForgeError("unavailable", "down"));
  expect((await drain()).problems).toMatchObject([{ message: "shop: down" }]);
  forge.listOpenPullRequests = () => Promise.reject(new ForgeError("refused", "a wrong token"));
  await expect(drain()).rejects.toThrow("a wrong token");
});

it("warns when another machine has the same name and state folder", async () => {
  const { conductor, store, drain } = await stage();
  const twin = {
    id: "twin",
    machine: "a",
    place: conductor.machine.place,
    pid: 1,
    workers: 1,
    lastsMs: 600_000,
  };
  const { join } = store.roster;
  store.roster.join = (member) => join(member).then(() => store.roster.report(twin));
  await drain();
  expect(conductor.output.report.mock.calls).toMatchObject([
    [{ text: expect.stringContaining("NIGHTLOOM_MACHINE") }],
  ]);
});
