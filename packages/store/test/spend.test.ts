import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratchFolder, sketchRun } from "@nightloom/testkit";
import { expect, it, onTestFinished } from "vitest";
import { openStore } from "../src/index.ts";
import { onBothDatabases } from "./both-databases.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const START = Date.UTC(2026, 0, 10, 12);
const tokens = { input: 10, cachedInput: 20, cacheWrite: 30, output: 40, reasoning: 5 };

const call = (id, fields = {}) => ({
  id,
  model: "acme/large",
  ceiling: 10_000,
  amount: 2,
  likely: 0.5,
  budgets: [{ account: "shop#1", limit: 5 }],
  owner: {},
  ...fields,
});
const billed = (reservation, cost) => ({ reservation, billed: { tokens, cost, estimated: false } });
const settle = (store, ...settlements) => store.spend.commit({ settle: settlements, reserve: [] });
const reserve = async (store, ...asked) =>
  (await store.spend.commit({ settle: [], reserve: asked })).map(({ kind }) => kind);

onBothDatabases("spend", ({ open }) => {
  const openAt = async () => {
    const time = { now: START };
    return { time, store: await open({ clock: () => time.now }) };
  };

  it("shares a budget and a ceiling between processes that ask at once", async () => {
    const stores = [await open(), await open()];
    const ask = async (fields) => {
      const ids = [1, 2, 3, 4, 5, 6].map((n) => `${fields.model}${n}`);
      return (await Promise.all(ids.map((id, at) => reserve(stores[at % 2], call(id, fields)))))
        .flat()
        .sort();
    };
    expect(await ask({ model: "a" })).toEqual(["reserved", "reserved", "wait", "wait", "wait", "wait"]);
    expect(await ask({ model: "b", budgets: [], ceiling: 1 })).toEqual([
      "reserved",
      ...Array(5).fill("slot-full"),
    ]);
    expect(await stores[0].spend.load()).toEqual(
      new Map([
        ["a", 2],
        ["b", 1],
      ]),
    );
  });

  it.each([
    ["a shorter reply", { output: 90 }, 0.5],
    ["a longer reply", { output: 150 }, 1],
    ["a reply that costs more than was reserved", { output: 9000 }, 2],
    ["a longer reply of another model", { output: 150, model: "acme/small" }, 0.5],
    ["a longer reply that nobody counted", { output: 150, estimated: true }, 0.5],
  ])("charges a lost call after %s", async (_, { output, model = "acme/large", estimated = false }, cost) => {
    const { time, store } = await openAt();
    await reserve(store, call("lost", { replyTokens: 100, replyTokenCost: 0.01 }));
    const seen = { tokens: { ...tokens, output }, cost: 0, estimated };
    await settle(store, { reservation: call("seen", { model }), billed: seen });
    time.now += MINUTE;
    await store.spend.recover();
    expect(await store.spend.inLastDay()).toBeCloseTo(cost);
  });

  it("counts a settlement once, however often it arrives", async () => {
    const store = await open();
    await reserve(store, call("a"));
    await settle(store, billed(call("a"), 5));
    await settle(store, billed(call("a"), 5));
    expect(await store.spend.inLastDay()).toBe(5);
    expect(await store.spend.commit({ settle: [], reserve: [call("b")] })).toEqual([
      { kind: "account-spent", account: "shop#1", spent: 5, limit: 5, needed: 2 },
    ]);
  });

  it("charges a reservation that nobody renews, until its true cost turns up", async () => {
    const { store, time } = await openAt();
    await reserve(store, call("lost"), call("alive"));
    time.now += 20_000;
    await store.spend.renew(["alive"]);
    time.now += 20_000;
    await store.spend.recover();
    expect(await store.spend.byModel({ since: 0 })).toMatchObject([{ calls: 1, cost: 0.5, estimated: 0.5 }]);
    expect((await store.spend.load()).get("acme/large")).toBe(1);

    time.now += HOUR;
    await settle(store, billed(call("lost"), 0.125), { reservation: call("alive") });
    expect(await store.spend.byModel({ since: 0 })).toMatchObject([{ calls: 1, cost: 0.125, estimated: 0 }]);
    expect(await store.spend.inLastDay()).toBe(0.125);
    const dear = call("dear", { amount: 5, budgets: [{ account: "shop#1", limit: 1 }] });
    const [refusal] = await store.spend.commit({ settle: [], reserve: [dear] });
    expect(refusal).toMatchObject({ kind: "account-spent", spent: 0.125 });
  });

  it("refuses a run whose epoch has moved on, even a free call", async () => {
    const store = await open();
    const run = await store.runs.create(sketchRun({ issue: 1 }));
    const taken = await store.runs.save(run, { ...run, status: { kind: "running", conductor: "a" } });
    const by = ({ id, epoch }) => call(`at-${epoch}`, { amount: 0, owner: { run: { id, epoch } } });
    expect(await reserve(store, by(run), by(taken))).toEqual(["fenced", "reserved"]);
  });

  it("says when the rolling day frees up", async () => {
    const { store, time } = await openAt();
    for (const hours of [0, 5, 10]) {
      time.now = START + hours * HOUR;
      await settle(store, billed(call(`h${hours}`), 4));
    }
    const until = START + 29 * HOUR + MINUTE;
    const next = call("next", { budgets: [], dailySpend: 8 });
    expect(await store.spend.commit({ settle: [], reserve: [next] })).toEqual([
      { kind: "day-spent", spent: 12, limit: 8, needed: 2, until },
    ]);

    time.now = until - 1;
    expect(await reserve(store, next)).toEqual(["day-spent"]);
    time.now = until;
    expect(await reserve(store, next)).toEqual(["reserved"]);
  });

  it("sums by day, issue, model and run", async () => {
    const { store, time } = await openAt();
    const owner = (issue) => ({ repo: "shop", issue, run: { id: `run-${issue}`, epoch: 1 } });
    await settle(store, billed(call("a", { owner: owner(1) }), 1), billed(call("b", { owner: owner(2) }), 2));
    time.now += 11 * HOUR;
    await settle(store, billed(call("c", { owner: owner(1), model: "other/x" }), 4));

    const midnight = START - 12 * HOUR;
    expect(await store.spend.byDay({ since: 0 })).toEqual([{ day: midnight, cost: 7 }]);
    expect(await store.spend.byDay({ since: 0, offsetMinutes: 120 })).toEqual([
      { day: midnight - 2 * HOUR, cost: 3 },
      { day: midnight + 22 * HOUR, cost: 4 },
    ]);
    expect(await store.spend.byIssue({ since: 0 })).toMatchObject([
      { issue: 1, cost: 5, output: 80 },
      { issue: 2, cost: 2 },
    ]);
    expect(await store.spend.byModel({ since: START + 1 })).toMatchObject([{ model: "other/x" }]);
    expect(await store.spend.byModel({ runId: "run-2" })).toMatchObject([{ model: "acme/large", cost: 2 }]);
    expect(await store.spend.byRun(["run-1", "run-9"])).toEqual(new Map([["run-1", 5]]));
    expect([await store.spend.ofRun("run-1"), await store.spend.ofRun("run-9")]).toEqual([5, 0]);
  });

  it("takes thousands of calls in one batch", async () => {
    const store = await open();
    const calls = Array.from({ length: 3000 }, (_, at) => call(`c${at}`, { budgets: [] }));
    expect(new Set(await reserve(store, ...calls))).toEqual(new Set(["reserved"]));
    await settle(store, ...calls.map((each) => billed(each, 1)));
    expect([await store.spend.inLastDay(), (await store.spend.load()).size]).toEqual([3000, 0]);
  });
});

it("on SQLite, charges and frees a dead process's reservation at once", async () => {
  const stateDir = join(scratchFolder(), "state");
  const reservation = call("orphan", { ceiling: 1 });
  const script = `const { openStore } = await import(${JSON.stringify(join(import.meta.dirname, "../src/index.ts"))});
    const store = await openStore(${JSON.stringify({ stateDir })});
    await store.spend.commit({ settle: [], reserve: [${JSON.stringify(reservation)}] });`;
  execFileSync(process.execPath, ["--input-type=module", "-e", script], { stdio: "pipe" });

  const store = await openStore({ stateDir, clock: () => START });
  onTestFinished(() => store.close());
  expect(await reserve(store, call("next", { ceiling: 1 }))).toEqual(["reserved"]);
  expect(await store.spend.inLastDay()).toBe(0.5);
});
