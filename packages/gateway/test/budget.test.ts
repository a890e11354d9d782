import { startProvider } from "@nightloom/testkit";
import { describe, expect, it, vi } from "vitest";
import { resolveProviders } from "../src/index.ts";
import { converse, PROTOCOLS } from "./protocols/clients.ts";
import { gate, PATIENTLY, startGateway, turns } from "./start-gateway.ts";

const models = { "a/*": { price: { input: 15, output: 75 } } };
const budget = (limit) => ({ selector: "pool", budgets: [{ account: "shop#1", limit }] });
const limitOf = (body) => body.max_completion_tokens ?? body.max_tokens ?? body.max_output_tokens;

/** A model that writes all that it is allowed to. */
const endless = ({ body }) => ({
  text: "and so on",
  finish: "length",
  usage: { output: (limitOf(body) ?? 130_000) * (body.n ?? 1) },
});

describe("a budget", () => {
  it.each(
    [
      { n: 128, max_tokens: 32_000 },
      { max_tokens: 1_000_000 },
      { max_completion_tokens: 1_000_000, max_tokens: 1 },
      { max_tokens: -1 },
      { max_output_tokens: 1 },
      { n: 128 },
      { n: 1_000_000, max_tokens: 1 },
      { max_tokens: 10, messages: turns("word ".repeat(400_000)) },
    ].map((body, at) => [at, body]),
  )("holds against one large request: case %i", async (_, body) => {
    const { gateway, chat } = await startGateway({ pool: "a/one 9", reply: endless, models });
    const grant = gateway.grant(budget(5));
    const replies = await Promise.all([1, 2, 3].map(() => chat({ token: grant.token, ...body })));
    expect(grant.spent()).toBeLessThanOrEqual(5);
    expect(replies.map(({ status }) => status)).toContain(402);
  });

  it("gives a client of the whole pool the reply that the day can pay for", async () => {
    const { chat, store } = await startGateway({ pool: "a/one", reply: endless, models, dailySpend: 5 });
    expect((await chat({ n: 128, max_tokens: 32_000 })).text).toContain('"finish_reason":"length"');
    await vi.waitFor(async () => expect(await store.spend.inLastDay()).toBeCloseTo(4.99, 1), PATIENTLY);
    expect(await store.spend.inLastDay()).toBeLessThanOrEqual(5);
  });

  it.each(["openai", "anthropic", "responses"])(
    "lowers an ordinary large limit for %s, and goes on",
    async (api) => {
      await using provider = await startProvider();
      const providers = resolveProviders({ a: { baseUrl: provider.url, api } }, {});
      const { gateway, url } = await startGateway({ pool: "a/one", providers, models });
      const { token } = gateway.grant(budget(0.3));
      for (const protocol of PROTOCOLS) {
        const heard = await converse(url, { protocol, token, stream: true, maxTokens: 128_000 }).say("hi");
        expect(heard.text).toBe("ok");
        expect(limitOf(provider.requests.at(-1).body)).toSatisfy((limit) => limit > 3900 && limit <= 4000);
      }
    },
  );

  it("leaves a request as it is while the budget can pay for all of it", async () => {
    const { gateway, chat, provider } = await startGateway({ pool: "a/one", models });
    const { token } = gateway.grant(budget(20));
    await chat({ token, max_tokens: 128_000 });
    await chat({ token });
    expect(provider.requests.map(({ body }) => limitOf(body))).toEqual([128_000, undefined]);
  });
});

it("holds a run's several replies to the length of one, also where they are free", async () => {
  const { gateway, chat, provider } = await startGateway({ pool: "ollama/one" });
  await chat({ token: gateway.grant({ selector: "pool" }).token, n: 128, max_tokens: 32_000 });
  expect(limitOf(provider.requests[0].body)).toBe(1024);
});

describe("a lowered budget binds at once", () => {
  it.each(["account", "day"])("for the %s, also on a call that is waiting", async (scope) => {
    const limits = { account: 100, day: 100, [scope]: 1 };
    const held = gate();
    const { gateway, tried } = await startGateway({
      pool: "a/one 9",
      reply: () => held.passed.then(() => ({ text: "ok", usage: { input: 0, output: 100 } })),
      dailySpend: () => limits.day,
    });
    const grant = gateway.grant({
      selector: "pool",
      budgets: () => [{ account: "x", limit: limits.account }],
    });
    const answers = [1, 2].map(() => grant.ask({ prompt: "hi", maxTokens: 900 }));
    await vi.waitFor(() => expect(tried()).toHaveLength(1), PATIENTLY);
    limits[scope] = 0.05;
    held.open();
    expect(await Promise.all(answers)).toMatchObject([{ kind: "answered" }, { cause: "budget" }]);
    expect(grant.refusal()).toMatchObject({ scope });
  });
});
