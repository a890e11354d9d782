import { inOrder } from "@nightloom/testkit";
import { describe, expect, it, vi } from "vitest";
import { gate, PATIENTLY, startGateway, turns } from "./start-gateway.ts";

const patience = { queue: 30_000 };

describe("the queue", () => {
  it("serves requests in the order of their arrival, never past the ceiling", async () => {
    const { gateway, provider } = await startGateway({ pool: "a/one" });
    const grant = gateway.grant({ selector: "pool" });
    const prompts = Array.from({ length: 20 }, (_, at) => `question ${at}`);
    await Promise.all(prompts.map((prompt) => grant.ask({ prompt })));
    expect(provider.requests.map(({ prompt }) => prompt)).toEqual(prompts);
    expect(provider.load.peak).toBe(1);
  });

  it("answers 429 once a request has waited its time", async () => {
    const first = gate();
    const reply = () => first.passed.then(() => "ok");
    const { chat, tried, told } = await startGateway({ pool: "a/one", reply, patience: { queue: 100 } });
    const running = chat();
    await vi.waitFor(() => expect(tried()).toHaveLength(1), PATIENTLY);
    const refused = await chat();
    first.open();
    expect([refused.status, refused.headers.has("retry-after"), (await running).status]).toEqual([
      429,
      true,
      200,
    ]);
    expect(told("pool-exhausted")).toEqual([]);
  });

  it("waits for a cooldown that ends in time", async () => {
    const reply = inOrder({ status: 429, headers: { "retry-after": "1" } }, "ok");
    const { chat, told } = await startGateway({ pool: "a/one", reply, patience });
    expect((await chat()).status).toBe(200);
    expect(told("failover")).toHaveLength(1);
  });

  it("keeps to a ceiling together with another process", async () => {
    const load = { now: 0, peak: 0 };
    const reply = async () => {
      load.peak = Math.max(load.peak, ++load.now);
      await new Promise((resolve) => setTimeout(resolve, 10));
      load.now--;
      return "ok";
    };
    const first = await startGateway({ pool: "a/one 2", reply, patience });
    const second = await startGateway({ pool: "a/one 2", reply, patience, stateDir: first.stateDir });
    const replies = await Promise.all([first, second].flatMap(({ chat }) => [1, 2, 3, 4].map(() => chat())));
    expect(replies.map(({ status }) => status)).toEqual(Array(8).fill(200));
    expect(load.peak).toBeLessThanOrEqual(2);
  });
});

describe("a client that hangs up", () => {
  it.each([false, true])(
    "cancels its call, frees its slot and pays for its prompt (stream: %s)",
    async (stream) => {
      const reply = inOrder({ fault: "silence" }, "ok");
      const { chat, provider, store, tried } = await startGateway({ pool: "a/one", reply });
      const hangUp = new AbortController();
      const left = chat({ stream, signal: hangUp.signal, messages: turns("x".repeat(4000)) });
      await vi.waitFor(() => expect(tried()).toHaveLength(1), PATIENTLY);
      hangUp.abort();
      await expect(left).rejects.toThrow();
      await vi.waitFor(() => expect(provider.load.now).toBe(0), PATIENTLY);
      expect((await chat()).status).toBe(200);
      const [total] = await store.spend.byModel({ since: 0 });
      expect(total.estimated).toBeGreaterThan(0.0013);
    },
  );

  it("leaves the queue without a call", async () => {
    const first = gate();
    const { gateway, tried } = await startGateway({
      pool: "a/one",
      reply: () => first.passed.then(() => "ok"),
    });
    const grant = gateway.grant({ selector: "pool" });
    const hangUp = new AbortController();
    const running = grant.ask({ prompt: "first" });
    const queued = grant.ask({ prompt: "second", signal: hangUp.signal });
    await vi.waitFor(() => expect(tried()).toHaveLength(1), PATIENTLY);
    hangUp.abort();
    expect(await queued).toMatchObject({ kind: "failed", cause: "cancelled", cost: 0 });
    first.open();
    await running;
    expect(tried()).toHaveLength(1);
  });
});
