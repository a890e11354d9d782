import { describe, expect, it, vi } from "vitest";
import { connectGateway, resolveProviders } from "../src/index.ts";
import { PATIENTLY, startGateway, TOKEN } from "./start-gateway.ts";

const tiers = [
  { name: "fast", models: ["*/small"] },
  { name: "deep", models: ["a/large"] },
];
const setup = { pool: "a/large c:9000\na/small c:9000\nb/small c:9000", tiers };

describe("a run's token", () => {
  it.each(["@deep", "a/large", "pool", "claude-opus-4-5"])(
    "is served from its own tier when it asks for %s",
    async (model) => {
      const { gateway, chat } = await startGateway(setup);
      const { token } = gateway.grant({ selector: "@fast" });
      expect((await chat({ token, model })).model).toBe("a/small");
    },
  );

  it("gets the slot that it names within its tier", async () => {
    const { gateway, chat } = await startGateway(setup);
    const { token } = gateway.grant({ selector: "@fast" });
    expect((await chat({ token, model: "b/small" })).model).toBe("b/small");
  });

  it("reaches only the allowed providers, also in an outage", async () => {
    const { gateway, chat, provider } = await startGateway({ ...setup, reply: () => ({ status: 500 }) });
    const onRefusal = vi.fn();
    const { token } = gateway.grant({ selector: "pool", providers: ["B"], onRefusal });
    expect((await chat({ token, model: "a/large" })).status).toBe(429);
    expect(provider.requests).toHaveLength(1);
    const [{ until }] = await gateway.describe("b/small");
    expect(onRefusal).toHaveBeenCalledWith(expect.objectContaining({ kind: "exhausted", until }));
  });

  it("lists only its own models", async () => {
    const { gateway, url } = await startGateway(setup);
    const list = async (token) =>
      (await (await fetch(`${url}/v1/models`, { headers: { "x-api-key": token } })).json()).data;
    const own = await list(gateway.grant({ selector: "@deep" }).token);
    expect(own).toMatchObject([{ id: "@deep", context_length: 9000 }, { id: "a/large" }]);
    expect((await list(TOKEN)).map(({ id }) => id)).toEqual([
      "pool",
      "@fast",
      "@deep",
      "a/large",
      "a/small",
      "b/small",
    ]);
  });

  it("is capped in requests a minute, on a free model too", async () => {
    const { gateway, chat, clock } = await startGateway({ pool: "ollama/one", requestsPerMinute: 2 });
    const { token, refusal } = gateway.grant({ selector: "pool" });
    const status = async () => (await chat({ token })).status;
    expect([await status(), await status(), await status()]).toEqual([200, 200, 429]);
    expect(refusal()?.kind).toBe("rate");
    clock.ahead = 61_000;
    expect([await status(), refusal()]).toEqual([200, undefined]);
  });

  it("ends when it is revoked, with what it has in flight", async () => {
    const { gateway, chat, provider, store } = await startGateway({
      ...setup,
      reply: () => ({ fault: "silence" }),
    });
    const { token, revoke, inFlight } = gateway.grant({ selector: "pool" });
    const running = chat({ token });
    await vi.waitFor(() => expect(provider.requests).toHaveLength(1), PATIENTLY);
    expect(inFlight()).toBe(1);
    await revoke();
    expect(inFlight()).toBe(0);
    expect((await store.spend.load()).size).toBe(0);
    expect([(await running).status, (await chat({ token })).status]).toEqual([503, 401]);
  });

  it("cannot set terms of its own", async () => {
    const { gateway, url, tried } = await startGateway(setup);
    const remote = await connectGateway({ url, token: gateway.grant({ selector: "@fast" }).token });
    expect(await remote.grant({ selector: "@deep" }).ask({ prompt: "hi" })).toMatchObject({ kind: "failed" });
    expect(tried()).toEqual([]);
  });
});

describe.each(["in process", "through a running gateway"])("a question %s", (where) => {
  async function start(terms, reply) {
    const started = await startGateway({ ...setup, reply });
    const gateway =
      where === "in process" ? started.gateway : await connectGateway({ url: started.url, token: TOKEN });
    return { ...started, grant: gateway.grant(terms) };
  }

  it("is answered by the model that it names, within its budget", async () => {
    const terms = { selector: "pool", budgets: [{ account: "review", limit: 0.1 }] };
    const { grant, provider } = await start(terms, () => ({
      text: "ship",
      usage: { input: 0, output: 100 },
    }));
    const question = { model: "a/small", system: "Be brief.", prompt: "Well?" };
    expect(await grant.ask(question)).toMatchObject({
      kind: "answered",
      text: "ship",
      model: "a/small",
      cost: 0.1,
    });
    expect(await grant.ask(question)).toMatchObject({ kind: "failed", cause: "budget" });
    expect(provider.requests).toMatchObject([{ system: "Be brief.", prompt: "Well?" }]);
    expect([grant.spent(), grant.models(), grant.refusal()?.kind]).toEqual([0.1, ["a/small"], "budget"]);
  });

  it("fails for a model outside its grant", async () => {
    const { grant } = await start({ selector: "@fast" });
    expect(await grant.ask({ model: "a/large", prompt: "hi" })).toMatchObject({
      cause: "invalid",
      message: "a/large is not within @fast",
    });
  });
});

describe("connecting to a gateway", () => {
  it("fails for a wrong token and for a gateway that has gone", async () => {
    const { gateway, url } = await startGateway(setup);
    await expect(connectGateway({ url, token: "wrong" })).rejects.toThrow(/token/);
    const remote = await connectGateway({ url, token: TOKEN });
    await gateway.close();
    expect(await remote.grant({ selector: "pool" }).ask({ prompt: "hi" })).toMatchObject({
      cause: "unreachable",
    });
  });
});

describe("describing a selector", () => {
  it("says why a slot cannot be called", async () => {
    const providers = resolveProviders({ a: { baseUrl: "http://127.0.0.1/v1", apiKeyEnv: "A_KEY" } }, {});
    const { gateway, chat } = await startGateway({ pool: "a/one\nopenai/gpt-4o", providers });
    expect(await gateway.describe("pool")).toMatchObject([
      { state: "benched", reason: "A_KEY is not set" },
      { state: "benched", reason: expect.stringContaining('"openai" is not set up') },
    ]);
    expect((await chat()).text).toContain("A_KEY is not set");
  });
});

it("passes a hosted tool on only for a client that has the network", async () => {
  const { gateway, chat, provider, told } = await startGateway({ pool: "a/one:online\na/one" });
  for (const offline of [true, false]) {
    await chat({ token: gateway.grant({ selector: "pool", offline }).token, web_search_options: {} });
  }
  const sent = provider.requests.map(({ model, body }) => [model, body.web_search_options]);
  expect(sent).toEqual([
    ["one", undefined],
    ["one:online", {}],
  ]);
  expect(told("degraded")).toMatchObject([
    { message: expect.stringContaining('"web_search_options" was left out') },
  ]);
});

it("marks the start of a question that will be repeated, for a model that caches only what is marked", async () => {
  const { gateway, provider } = await startGateway({ pool: "a/claude-x\na/other" });
  const grant = gateway.grant({ selector: "pool" });
  for (const model of ["a/claude-x", "a/other"])
    await grant.ask({ model, prompt: "diff, then ask", cachedPrefix: 5 });
  expect(provider.requests.map(({ body }) => body.messages[0].content)).toEqual([
    [
      { type: "text", text: "diff,", cache_control: { type: "ephemeral" } },
      { type: "text", text: " then ask" },
    ],
    "diff, then ask",
  ]);
});
