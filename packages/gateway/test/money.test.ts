import { inOrder, startProvider } from "@nightloom/testkit";
import { describe, expect, it, vi } from "vitest";
import { resolveProviders } from "../src/index.ts";
import { gate, PATIENTLY, startGateway, turns } from "./start-gateway.ts";

/** On the provider `a`, this costs ten cents. */
const DIME = { text: "ok", usage: { input: 0, output: 100 } };
const HOUR = 3_600_000;
const many = (count, make) => Promise.all(Array.from({ length: count }, make));
const budget = (limit) => ({ selector: "pool", budgets: [{ account: "shop#1", limit }] });

describe("a call whose cost nobody learns", () => {
  const LONG = { text: "ok", usage: { input: 0, output: 5000 } };

  function outliveLease({ clock, store }) {
    clock.ahead += 60_000;
    return store.spend.recover();
  }

  it.each([
    ["its process dies", outliveLease],
    ["its client leaves a reply that is not streamed", (_, client) => client.abort()],
  ])("is charged as the model's longest reply when %s", async (_, lose) => {
    const started = await startGateway({ pool: "a/one", reply: inOrder(LONG, { fault: "silence" }) });
    const { chat, store, provider } = started;
    await chat();
    const client = new AbortController();
    const lost = chat({ signal: client.signal }).catch(() => "left");
    await vi.waitFor(() => expect(provider.requests).toHaveLength(2), PATIENTLY);
    await lose(started, client);
    await vi.waitFor(async () => expect(await store.spend.inLastDay()).toBeCloseTo(10), PATIENTLY);
    client.abort();
    await lost;
  });

  it("is charged as a long reply that only another process saw, even later", async () => {
    const started = await startGateway({ pool: "a/one", reply: () => ({ fault: "silence" }) });
    const { chat, store, provider } = started;
    const client = new AbortController();
    const lost = chat({ signal: client.signal }).catch(() => "left");
    await vi.waitFor(() => expect(provider.requests).toHaveLength(1), PATIENTLY);
    const reservation = { id: "other", model: "a/one", budgets: [], owner: {} };
    const billed = { tokens: LONG.usage, cost: 5, estimated: false };
    await store.spend.commit({ settle: [{ reservation, billed }], reserve: [] });
    await outliveLease(started);
    expect(await store.spend.inLastDay()).toBeCloseTo(10);
    client.abort();
    await lost;
  });
});

describe("metering", () => {
  it.each([false, true])("charges each kind of token at its own price (stream: %s)", async (stream) => {
    const usage = { input: 1000, cachedInput: 2000, cacheWrite: 400, output: 300, reasoning: 100 };
    const price = { input: 3, cachedInput: 0.3, cacheWrite: 3.75, output: 15, reasoning: 20 };
    const { gateway, store, chat } = await startGateway({
      pool: "a/one",
      reply: () => ({ text: "ok", usage }),
      models: { "a/one": { price } },
    });
    const calls = [];
    const grant = gateway.grant({
      selector: "pool",
      repo: "shop",
      issue: 7,
      onCall: (call) => calls.push(call),
    });
    await chat({ token: grant.token, stream });
    await grant.revoke();
    const cost = expect.closeTo((3000 + 600 + 1500 + 3000 + 2000) / 1e6, 9);
    expect(calls).toMatchObject([
      { model: "a/one", outcome: "answered", cost, usage: { ...usage, estimated: false } },
    ]);
    expect(await store.spend.byIssue({ since: 0 })).toEqual([
      { repo: "shop", issue: 7, calls: 1, cost, estimated: 0, ...usage },
    ]);
  });

  it("charges a failed attempt that was billed, and none that was refused", async () => {
    const reply = inOrder({ status: 500 }, { ...DIME, fault: "empty" }, DIME);
    const { gateway } = await startGateway({ pool: "a/one\na/two\na/three", reply });
    const grant = gateway.grant({ selector: "pool" });
    expect(await grant.ask({ prompt: "hi" })).toMatchObject({ model: "a/three", cost: expect.closeTo(0.2) });
    expect(grant.models()).toEqual(["a/three"]);
  });

  it.each([
    ["cut", true, 134],
    ["cut", false, 0],
    ["error", false, 0],
  ] as const)("counts a call that ends in %s too high (stream: %s)", async (fault, stream, seen) => {
    const { gateway, chat, provider } = await startGateway({
      pool: "a/one",
      reply: () => ({ text: "x".repeat(400), fault }),
    });
    const calls = [];
    const { token } = gateway.grant({ selector: "pool", onCall: (call) => calls.push(call) });
    await chat({ token, stream, messages: turns("y".repeat(3000)) });
    expect(calls[0].usage.estimated).toBe(true);
    expect(calls[0].usage.input).toBeGreaterThan(provider.unreported.input * 1.3);
    expect(calls[0].usage.output).toBeGreaterThanOrEqual(seen);
  });

  it.each([
    ["openrouter", { cost: 0.25 }, undefined, 0.25],
    [
      "openrouter",
      { cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 2 } },
      undefined,
      2.25,
    ],
    ["openrouter", { cost: 0.25 }, { input: 0, output: 1000 }, 0.1],
    ["other", { cost: 0.25 }, undefined, 0.005],
  ])(
    "takes what %s says of its cost only where that is known to hold (case %#)",
    async (name, stated, price, cost) => {
      const usage = { completion_tokens: 100, ...stated };
      await using provider = await startProvider({
        reply: () => ({ status: 200, body: { choices: [{ message: { content: "ok" } }], usage } }),
      });
      const { gateway } = await startGateway({
        pool: `${name}/mystery`,
        providers: resolveProviders({ [name]: { baseUrl: provider.url } }, {}),
        models: { "*/*": { price } },
      });
      expect(await gateway.grant({ selector: "pool" }).ask({ prompt: "hi" })).toMatchObject({
        cost: expect.closeTo(cost, 6),
      });
    },
  );

  it("estimates missing usage, and marks it", async () => {
    const { gateway } = await startGateway({
      pool: "a/one",
      reply: () => ({ text: "x".repeat(400), usage: "omitted" }),
    });
    const answer = await gateway.grant({ selector: "pool" }).ask({ prompt: "hi" });
    expect(answer).toMatchObject({ cost: expect.closeTo(0.1), usage: { output: 100, estimated: true } });
  });

  it("charges a cautious rate for an unknown price, and warns once", async () => {
    const { gateway, told } = await startGateway({ pool: "b/mystery", reply: () => DIME });
    const grant = gateway.grant({ selector: "pool" });
    await many(2, () => grant.ask({ prompt: "hi" }));
    expect(grant.spent()).toBeCloseTo((200 * 50) / 1e6, 9);
    expect(told("unknown-price")).toMatchObject([{ message: expect.stringContaining("$10") }]);
  });
});

describe("a budget", () => {
  it.each([100, 64_000, undefined])(
    "is passed by one reply at most, and used up (max_tokens: %s)",
    async (limit) => {
      const { gateway, chat } = await startGateway({
        pool: "a/one 50",
        reply: () => ({ ...DIME, delayMs: 5 }),
      });
      const grant = gateway.grant(budget(0.45));
      const replies = await many(30, () => chat({ token: grant.token, max_tokens: limit }));
      const refused = replies.filter(({ status }) => status === 402);
      expect(grant.spent()).toBeCloseTo(0.5);
      expect(refused).toHaveLength(25);
      expect(refused[0].headers.get("x-should-retry")).toBe("false");
      expect(grant.refusal()).toMatchObject({ kind: "budget", scope: "account", account: "shop#1" });
    },
  );

  it("lets calls run side by side while it can pay for all of them", async () => {
    const all = gate();
    const { gateway, tried } = await startGateway({
      pool: "a/one 9",
      reply: () => all.passed.then(() => DIME),
    });
    const grant = gateway.grant(budget(1));
    const answers = many(5, () => grant.ask({ prompt: "hi", maxTokens: 100 }));
    await vi.waitFor(() => expect(tried()).toHaveLength(5), PATIENTLY);
    all.open();
    await answers;
  });

  it("reserves more for a model that has billed more than was estimated", async () => {
    const { gateway } = await startGateway({ pool: "a/one 50", reply: () => DIME });
    const grant = gateway.grant(budget(0.45));
    await grant.ask({ prompt: "hi", maxTokens: 1 });
    await many(20, () => grant.ask({ prompt: "hi", maxTokens: 1 }));
    expect(grant.spent()).toBeCloseTo(0.5);
  });

  it("holds over two processes, and after a restart", async () => {
    const setup = { pool: "a/one 50", reply: () => DIME };
    const first = await startGateway(setup);
    const second = await startGateway({ ...setup, stateDir: first.stateDir });
    const grants = [first, second].map(({ gateway }) => gateway.grant(budget(0.45)));
    await many(20, (_, at) => grants[at % 2].ask({ prompt: "hi", maxTokens: 100 }));
    await Promise.all([first.gateway.close(), second.gateway.close()]);

    const { gateway, store } = await startGateway({ ...setup, stateDir: first.stateDir });
    expect(await store.spend.inLastDay()).toBeCloseTo(0.5);
    expect(await gateway.grant(budget(0.45)).ask({ prompt: "hi" })).toMatchObject({ cause: "budget" });
  });

  it("for the day frees up 24 hours after the spend", async () => {
    const { chat, clock, told } = await startGateway({ pool: "a/one", reply: () => DIME, dailySpend: 0.1 });
    const statuses = [];
    for (const hours of [0, 0, 23.9, 24.1]) {
      clock.ahead = hours * HOUR;
      statuses.push((await chat()).status);
    }
    expect(statuses).toEqual([200, 402, 402, 200]);
    expect(told("day-spent")).toHaveLength(1);
  });

  it("of nothing still allows a free model", async () => {
    const { chat } = await startGateway({ pool: "ollama/one", dailySpend: 0 });
    expect((await chat()).status).toBe(200);
  });
});

describe("a store that is away", () => {
  it("stops spending, and loses no spend once it is back", async () => {
    let away = false;
    const reply = () => {
      away = tried().length === 1;
      return DIME;
    };
    const spend = {
      commit: (batch) => (away ? Promise.reject(new Error("the disk is full")) : store.spend.commit(batch)),
      renew: async () => {},
    };
    const { gateway, store, tried, told } = await startGateway({ pool: "a/one", reply, spend });
    const grant = gateway.grant({ selector: "pool" });
    expect(await grant.ask({ prompt: "hi" })).toMatchObject({ kind: "answered" });
    expect(await grant.ask({ prompt: "hi" })).toMatchObject({ cause: "unrecorded" });
    expect(tried()).toHaveLength(1);
    expect(told("degraded")).toMatchObject([{ message: expect.stringContaining("the disk is full") }]);

    away = false;
    expect(await grant.ask({ prompt: "hi" })).toMatchObject({ kind: "answered" });
    await grant.revoke();
    expect(await store.spend.inLastDay()).toBeCloseTo(0.2);
  });
});
