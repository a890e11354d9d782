import { inOrder, startProvider } from "@nightloom/testkit";
import { describe, expect, it, vi } from "vitest";
import { resolveProviders } from "../src/index.ts";
import { gate, PATIENTLY, startGateway, turns } from "./start-gateway.ts";

const TWO = "a/one\na/two";
const MINUTE = 60_000;
const firstFails = (fault) => (request) => (request.model === "one" ? fault : "whole answer");

describe.each([
  ["a whole reply", false],
  ["a held stream", true],
])("%s", (_, stream) => {
  it.each([
    { status: 429 },
    { status: 500 },
    { status: 401 },
    { status: 200, body: "<html>" },
    ...["reset", "cut", "error", "empty", ...(stream ? ["no-finish"] : [])].map((fault) => ({
      text: "spoiled",
      fault,
    })),
  ])("fails over unseen after %j, and cools the slot", async (fault) => {
    const { chat, tried } = await startGateway({
      pool: "a/one\nb/two",
      reply: firstFails(fault),
      hold: true,
    });
    const reply = await chat({ stream });
    expect(reply).toMatchObject({ status: 200, model: "b/two" });
    expect(reply.text).toContain("whole");
    expect(reply.text).not.toContain("spoi");
    await chat({ stream });
    expect(tried()).toEqual(["one", "two", "two"]);
  });
});

describe("failover", () => {
  it.each([
    { fault: "silence", stream: false, patience: { firstByte: 100 } },
    { fault: "silence", stream: true, patience: { firstByte: 100 } },
    { fault: "stall", stream: true, patience: { silence: 100 } },
  ])("gives up on a provider that goes quiet: %j", async ({ fault, stream, patience }) => {
    const { chat, provider } = await startGateway({
      pool: "a/one",
      reply: () => ({ text: "x", fault }),
      hold: true,
      patience,
    });
    expect((await chat({ stream })).text).toMatch(/a\/one: server: nothing came for 0\.[12] s/);
    await vi.waitFor(() => expect(provider.load.now).toBe(0), PATIENTLY);
  });

  it("moves on from a refused connection", async () => {
    const gone = await startProvider();
    await using up = await startProvider();
    await gone.close();
    const providers = resolveProviders({ a: { baseUrl: gone.url }, b: { baseUrl: `${up.url}/` } }, {});
    const { chat, told } = await startGateway({ pool: "a/one\nb/two", providers });
    expect((await chat()).model).toBe("b/two");
    expect(told("failover")).toMatchObject([
      { model: "a/one", message: expect.stringContaining("ECONNREFUSED") },
    ]);
  });

  it("tries each slot once, then answers 429 with the first reset", async () => {
    const reply = ({ model }) => ({
      status: 429,
      headers: { "retry-after": model === "one" ? "900" : "300" },
    });
    const { chat, tried, told } = await startGateway({ pool: TWO, reply });
    for (const { status, headers } of [await chat(), await chat({ stream: true })]) {
      expect(status).toBe(429);
      expect(Number(headers.get("retry-after"))).toBeGreaterThan(240);
      expect(Number(headers.get("retry-after"))).toBeLessThanOrEqual(300);
    }
    expect(tried()).toEqual(["one", "two"]);
    expect(told("pool-exhausted")).toHaveLength(1);
  });

  it("passes a rejection on, and cools nothing for it", async () => {
    const reply = () => ({ status: 400, message: "Invalid value for temperature" });
    const { chat, gateway } = await startGateway({ pool: TWO, reply });
    expect(await chat()).toMatchObject({
      status: 400,
      text: expect.stringContaining("Invalid value for temp"),
    });
    expect((await gateway.describe("pool")).map(({ state }) => state)).toEqual(["ready", "ready"]);
  });

  it("asks the client to wait when one slot rejects a request and another is soon back", async () => {
    const reply = ({ model }) =>
      model === "one" ? { status: 500 } : { status: 400, message: "Invalid image" };
    const { chat } = await startGateway({ pool: TWO, reply });
    expect([(await chat()).status, (await chat()).status]).toEqual([429, 429]);
  });

  it("brings a slot back through one trial request", async () => {
    const trial = gate();
    const script = inOrder({ status: 500 }, "ok");
    const reply = async (request) => {
      if (request.model !== "one") return "ok";
      if (request.prompt === "later") await trial.passed;
      return script(request);
    };
    const { chat, clock, tried, told } = await startGateway({ pool: "a/one 9\na/two 9", reply });
    await chat();
    clock.ahead = 2 * MINUTE;
    const replies = Array.from({ length: 4 }, () => chat({ messages: turns("later") }));
    await vi.waitFor(() => expect(tried()).toHaveLength(6), PATIENTLY);
    expect(tried().slice(2).sort()).toEqual(["one", "two", "two", "two"]);
    trial.open();
    await Promise.all(replies);
    expect([told("slot-cooling").length, told("slot-back").length]).toEqual([1, 1]);
  });

  it("leaves alone a slot that another process found failing", async () => {
    const first = await startGateway({ pool: TWO, reply: firstFails({ status: 500 }) });
    await first.chat();
    await first.gateway.close();
    const second = await startGateway({ pool: TWO, stateDir: first.stateDir });
    expect((await second.chat()).model).toBe("a/two");
  });
});

describe("a live stream", () => {
  it("fails over until the first content", async () => {
    const { chat } = await startGateway({ pool: TWO, reply: firstFails({ text: "", fault: "cut" }) });
    expect(await chat({ stream: true })).toMatchObject({ status: 200, model: "a/two" });
  });

  it("passes content on before the reply has ended, and never ends quietly", async () => {
    const { open, provider } = await startGateway({
      pool: TWO,
      reply: () => ({ text: "half", fault: "stall" }),
    });
    let text = "";
    for await (const chunk of (await open({ stream: true })).body.pipeThrough(new TextDecoderStream())) {
      text += chunk;
      if (text.includes("ha")) await provider.close();
    }
    expect(text.trim().split("\n\n").at(-1)).toMatch(/^data: {"error".*a\/one broke off/);
  });
});

describe("a held stream", () => {
  it("keeps the client alive while it is incomplete", async () => {
    const answer = gate();
    const reply = () => answer.passed.then(() => "done");
    const { open } = await startGateway({ pool: "a/one", reply, hold: true, patience: { keepAlive: 20 } });
    const response = await open({ stream: true });
    answer.open();
    expect(await response.text()).toMatch(/^: keep-alive\n\n.*\[DONE\]\n\n$/s);
  });
});

describe("a long prompt", () => {
  const messages = turns("word ".repeat(4000));
  const overflow = { status: 400, message: "This model's maximum context length is 8000 tokens." };

  it("skips the slots that it does not fit", async () => {
    const { chat, tried } = await startGateway({ pool: "a/small c:1000\na/large c:100000" });
    await chat({ messages });
    expect(tried()).toEqual(["large"]);
  });

  it("moves only to a larger context when a provider finds it too long", async () => {
    const reply = ({ model }) => (model === "large" ? "ok" : overflow);
    const { chat, tried } = await startGateway({
      pool: "a/one c:8000\na/two c:8000\na/large c:99000",
      reply,
    });
    expect((await chat({ messages })).status).toBe(200);
    expect(tried()).toEqual(["one", "large"]);
  });

  it.each([
    ["a/one c:1000", []],
    ["a/one", ["one"]],
    ["ollama/one", []],
    ["ollama/one c:5500", []],
  ])("gets the overflow error from the pool %s", async (pool, sentTo) => {
    const { chat, tried } = await startGateway({ pool, reply: () => overflow });
    expect(await chat({ messages })).toMatchObject({
      status: 400,
      text: expect.stringContaining("context_length_exceeded"),
    });
    expect(tried()).toEqual(sentTo);
  });
});

describe("a conversation", () => {
  const once = () => {
    const script = inOrder({ status: 500 }, "ok");
    return (request) => (request.model === "one" ? script(request) : "ok");
  };

  it("stays on its slot when an earlier one is back, while a new one does not", async () => {
    const { chat, clock } = await startGateway({ pool: TWO, reply: once() });
    await chat();
    clock.ahead = 2 * MINUTE;
    expect((await chat({ messages: turns("hi", "ok", "go on") })).model).toBe("a/two");
    expect((await chat()).model).toBe("a/one");
  });

  it("moves first to the same model at another provider", async () => {
    const { chat } = await startGateway({ pool: "a/one\na/two\nb/maker/One-latest", reply: once() });
    expect((await chat()).model).toBe("b/maker/One-latest");
  });

  it("leaves a fallback once a primary is back", async () => {
    const { chat, clock } = await startGateway({ pool: "a/one\n[fallback]\na/two", reply: once() });
    expect((await chat()).model).toBe("a/two");
    clock.ahead = 2 * MINUTE;
    expect((await chat({ messages: turns("hi", "ok", "go on") })).model).toBe("a/one");
  });
});
