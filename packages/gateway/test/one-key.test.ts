// What real providers send on an ordinary night, where the pool has nothing or little to fail over to.
import { inOrder, startProvider } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { resolveProviders } from "../src/index.ts";
import { converse, PROTOCOLS } from "./protocols/clients.ts";
import { startGateway, TOKEN, turns } from "./start-gateway.ts";

const APIS = ["openai", "anthropic", "responses"];
const patience = { queue: 30_000 };
const limitsOf = ({ requests }) => requests.map(({ body }) => body.max_tokens);

describe("a pool of one slot", () => {
  it.each([
    { status: 429, headers: { "retry-after": "1" } },
    { status: 529 },
    { text: "half", fault: "cut" },
  ])("sits out %j, and tells nobody", async (fault) => {
    const { gateway, chat, told } = await startGateway({
      pool: "a/one",
      reply: inOrder(fault, "whole"),
      patience,
    });
    const grant = gateway.grant({ selector: "pool" });
    expect((await chat({ token: grant.token, stream: true })).text).toMatch(/whole.*\[DONE\]/s);
    expect([grant.refusal(), told("slot-cooling"), told("pool-exhausted")]).toEqual([undefined, [], []]);
  });

  it("answers at once when the wait is long", async () => {
    const reply = () => ({ status: 429, headers: { "retry-after": "180" } });
    const { gateway, chat, tried } = await startGateway({ pool: "a/one", reply, patience });
    const grant = gateway.grant({ selector: "pool" });
    expect((await chat({ token: grant.token })).status).toBe(429);
    expect(tried()).toHaveLength(1);
    expect(grant.refusal().until - Date.now()).toBeGreaterThan(120_000);
  });

  it("stops trying a provider that always says to come back at once", async () => {
    const reply = () => ({ status: 429, headers: { "retry-after-ms": "1" } });
    const { chat, tried } = await startGateway({ pool: "a/one", reply, patience });
    expect([(await chat()).status, tried().length]).toEqual([429, 5]);
  });

  it("doubles its pause with each failure", async () => {
    const { gateway, chat, clock, store } = await startGateway({
      pool: "a/one",
      reply: () => ({ status: 500 }),
    });
    const pauses = [];
    for (const _ of [1, 2, 3]) {
      await chat();
      await gateway.describe("pool");
      const { since, until } = (await store.health.read()).get("slot:a/one").cooldown;
      pauses.push(until - since);
      clock.ahead += 10_000;
    }
    expect(pauses).toEqual([1000, 2000, 4000]);
  });
});

describe.each(APIS)("a provider that speaks %s", (api) => {
  async function start(pool, reply) {
    const provider = await startProvider({ reply });
    const providers = resolveProviders({ a: { baseUrl: provider.url, api } }, {});
    return { ...(await startGateway({ pool, providers })), provider, [Symbol.asyncDispose]: provider.close };
  }
  const ways = PROTOCOLS.flatMap((protocol) =>
    [false, true].map((stream) => ({ protocol, stream, token: TOKEN })),
  );

  it("may end its work with an empty message", async () => {
    const call = { toolCalls: [{ name: "write", input: { path: "a" } }] };
    await using up = await start("a/one", ({ turn }) => (turn === 0 ? call : { fault: "empty" }));
    for (const way of ways) {
      const talk = converse(up.url, { ...way, tools: ["write"] });
      const last = await talk.answer(await talk.say("go"));
      expect(last).toMatchObject({
        text: "",
        calls: [],
        finish: expect.stringMatching(/stop|end_turn|completed/),
      });
    }
    expect(up.told("failover")).toEqual([]);
  });

  it("has its refusal passed over where another model answers, and passed on where none does", async () => {
    const refusal = { text: "", finish: "filter" };
    await using up = await start("a/one\na/two", ({ model, prompt }) =>
      model === "one" || prompt === "never" ? refusal : "gladly",
    );
    for (const way of ways) {
      expect((await converse(up.url, way).say("go")).text).toBe("gladly");
      const asked = converse(up.url, way).say("never");
      // OpenAI's helper for chat streams has no other way to tell of it.
      expect(await asked.then(({ finish }) => finish, String)).toMatch(/content.filter|refusal/);
    }
    expect((await up.gateway.describe("pool")).map(({ state }) => state)).toEqual(["ready", "ready"]);
  });
});

it("passes over a refusal in words that ends as any other reply", async () => {
  const body = { choices: [{ message: { content: null, refusal: "I cannot." }, finish_reason: "stop" }] };
  const reply = ({ model }) => (model === "one" ? { status: 200, body } : "gladly");
  const { chat } = await startGateway({ pool: "a/one\na/two", reply });
  for (const stream of [false, true])
    expect(await chat({ stream })).toMatchObject({ status: 200, model: "a/two" });
});

describe("an output limit that the provider counts against its own", () => {
  const size = ({ prompt }) => Math.ceil(prompt.length / 3);
  const perMinute = (status) => (request) => {
    const requested = size(request) + (request.body.max_tokens ?? 32_768);
    const message = `Request too large for model one on tokens per minute (TPM): Limit 8000, Requested ${requested}, please reduce your message size.`;
    return requested > 8000 ? { status, message } : "ok";
  };
  const credit = ({ body: { max_tokens = 64_000 } }) =>
    max_tokens > 2666
      ? { status: 402, message: `You requested up to ${max_tokens} tokens, but can only afford 2666.` }
      : "ok";
  const context = (request) => {
    const { max_tokens = 32_000 } = request.body;
    const message = `This model's maximum context length is 16384 tokens. However, you requested ${size(request) + max_tokens} tokens (${size(request)} in the messages, ${max_tokens} in the completion).`;
    return size(request) + max_tokens > 16_384 ? { status: 400, message } : "ok";
  };

  it.each([
    ["tokens a minute, with 413", perMinute(413)],
    ["tokens a minute, with 429", perMinute(429)],
    ["credit", credit],
    ["context", context],
  ])("is lowered and remembered for %s", async (_, reply) => {
    const { chat, provider } = await startGateway({ pool: "a/one", reply });
    for (const [words, max_tokens] of [
      [1000, 32_000],
      [2500, 32_000],
      [10, undefined],
      [10, 100],
    ]) {
      expect((await chat({ max_tokens, messages: turns("word ".repeat(words)) })).status).toBe(200);
    }
    expect(limitsOf(provider)).toEqual([32_000, ...Array(3).fill(expect.toSatisfy((n) => n > 2000)), 100]);
  });

  it("is an overflow when the prompt alone is too large", async () => {
    const { chat, tried } = await startGateway({ pool: "a/one", reply: perMinute(413) });
    const { text } = await chat({ max_tokens: 32_000, messages: turns("word ".repeat(6000)) });
    expect([text, tried()]).toEqual([expect.stringContaining("context_length_exceeded"), ["one"]]);
  });
});

describe("a malformed tool call", () => {
  const error = { code: "tool_use_failed", message: "Failed to call a function.", failed_generation: "<fun" };
  const malformed = { status: 400, body: { error } };

  it.each([
    ["a/one", inOrder(malformed, malformed, "ok"), 200, ["one", "one", "one"]],
    ["a/one\na/two", inOrder(malformed, "ok"), 200, ["one", "two"]],
    ["a/one", () => malformed, 400, ["one", "one", "one"]],
  ])("is drawn again, and cools nothing (case %#)", async (pool, reply, status, models) => {
    const { gateway, chat, tried } = await startGateway({ pool, reply });
    expect([(await chat()).status, tried()]).toEqual([status, models]);
    expect((await gateway.describe("a/one"))[0].state).toBe("ready");
  });
});

describe("a level of thinking", () => {
  it.each([
    ["a/gpt-5:off", "minimal"],
    ["a/gpt-5:xhigh", "high"],
    ["a/gpt-5.2:minimal", "low"],
    ["a/gpt-5.2:xhigh", "xhigh"],
    ["a/deepseek-v4-pro:medium", "high"],
  ])("is one that the model accepts: %s gets %s", async (model, effort) => {
    const { chat, provider } = await startGateway({ pool: model.split(":")[0] });
    await chat({ model });
    expect(provider.requests[0].body.reasoning_effort).toBe(effort);
  });

  it("is learnt from a rejection that lists the levels", async () => {
    const message =
      "Unsupported value: 'reasoning_effort' does not support 'medium'. Supported values are: 'low' and 'high'.";
    const reply = ({ body }) => (body.reasoning_effort === "medium" ? { status: 400, message } : "ok");
    const { chat, provider } = await startGateway({ pool: "a/one", reply });
    await chat({ reasoning_effort: "medium" });
    expect(provider.requests.map(({ body }) => body.reasoning_effort)).toEqual(["medium", "high"]);
  });
});
