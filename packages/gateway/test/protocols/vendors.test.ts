// What single vendors need or do, from their documentation, their packages and public bug reports.
import { describe, expect, it } from "vitest";
import { createMemory } from "../../src/protocols/index.ts";
import { COMPLETION, chunk, HI, rejection, run } from "./run-exchange.ts";

const OPENAI = { provider: "openai", baseUrl: "https://api.openai.com/v1" };
const choicesIn = (written: string) =>
  [...written.matchAll(/^data: (\{.*)/gm)].map(([, data = ""]) => JSON.parse(data).choices[0]);
const streamed = (...chunks: string[]) => ({ body: { stream: true }, replies: [[200, ...chunks]] });

describe("OpenAI", () => {
  it.each([
    ["gpt-6-astra", OPENAI, "/responses"],
    ["gpt-6.1-sol", OPENAI, "/responses"],
    ["gpt-5.4-mini", { baseUrl: "https://eu.api.openai.com/v1" }, "/responses"],
    ["gpt-5.3-codex", OPENAI, "/responses"],
    ["o3-pro", OPENAI, "/responses"],
    ["gpt-5", OPENAI, "/chat/completions"],
    ["gpt-4.1", OPENAI, "/chat/completions"],
    ["gpt-6-astra", { provider: "openai" }, "/chat/completions"],
  ])("has %s at %j asked by %s", async (model, place, path) => {
    const { calls } = await run({ target: { ...place, model } });
    expect(calls).toMatchObject([{ path, headers: { authorization: "Bearer key" } }]);
  });

  it("gets a limit and a level that it accepts, and a key to its cache", async () => {
    const target = { ...OPENAI, model: "gpt-6-astra", thinking: "off" };
    const { sent } = await run({ body: { max_tokens: 1, temperature: 0 }, target });
    expect(sent).toMatchObject({
      max_output_tokens: 16,
      reasoning: { effort: "low" },
      prompt_cache_key: expect.any(String),
    });
    expect(sent).not.toHaveProperty("temperature");
  });

  it.each([
    [{ type: "error", code: "rate_limit_exceeded", message: "Slow down." }, 429],
    [{ type: "error", error: { code: "context_length_exceeded", message: "Too long." } }, 400],
    [{ type: "response.failed", response: { status: "failed", error: { code: "server_error" } } }, 502],
  ])("fails a response by %j", async (event, status) => {
    const reply = streamed(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    expect(await run({ ...reply, target: { api: "responses" } })).toMatchObject({
      outcome: { kind: "error", status },
      written: "",
    });
  });
});

it.each([
  ["xai", "x-grok-conv-id"],
  ["opencode", "x-opencode-session"],
  ["openrouter", "x-session-id"],
  ["mistral", "x-affinity"],
])("names each conversation to %s in %s", async (provider, header) => {
  const nameOf = async (messages: object[]) =>
    (await run({ body: { messages }, target: { provider } })).calls[0].headers[header];
  expect(await nameOf([...HI, { role: "assistant", content: "Yes?" }, ...HI])).toBe(await nameOf(HI));
  expect(await nameOf([{ role: "user", content: "Other." }])).not.toBe(await nameOf(HI));
});

describe("Mistral's list of parts", () => {
  const content = [
    { type: "thinking", thinking: [{ type: "text", text: "Hm." }] },
    { type: "text", text: "ok" },
  ];
  const plain = { content: "ok", reasoning_content: "Hm." };

  it("is a text and its reasoning in a stream", async () => {
    const { written } = await run(streamed(chunk({ content }, "stop")));
    expect(choicesIn(written)).toEqual([{ delta: { ...plain, role: "assistant" }, finish_reason: "stop" }]);
  });

  it("is the same in a whole reply", async () => {
    const { outcome } = await run({
      replies: [[200, JSON.stringify({ choices: [{ message: { content } }] })]],
    });
    expect(JSON.parse(outcome.body).choices).toEqual([{ message: plain, finish_reason: "stop" }]);
  });
});

describe("Gemini", () => {
  const google = { provider: "google", model: "gemini-3.8-flash" };
  const piece = (marks: object, name?: string) =>
    chunk({ tool_calls: [{ ...marks, function: { name, arguments: "{}" } }] });

  it.each([
    ["no index", [{ id: "a" }, {}, { id: "b" }]],
    ["one index", [{ id: "a", index: 0 }, { index: 0 }, { id: "b", index: 0 }]],
    ["neither index nor id", [{ id: "" }, {}, { id: "" }]],
  ])("has its calls told apart with %s", async (_, [first, more, second]) => {
    const { written } = await run(
      streamed(piece(first, "read"), piece(more), piece(second, "read"), chunk({}, "stop")),
    );
    const choices = choicesIn(written);
    const calls = choices.flatMap(({ delta }) => delta.tool_calls ?? []);
    expect(calls.map(({ index }) => index)).toEqual([0, 0, 1]);
    expect(new Set(calls.flatMap(({ id }) => id || [])).size).toBe(2);
    expect(choices.at(-1).finish_reason).toBe("tool_calls");
  });

  it("has failed when it garbles a call, whatever it said before", async () => {
    const end = chunk({}, "function_call_filter: MALFORMED_FUNCTION_CALL");
    expect((await run(streamed(chunk({ content: "Looking." }), end))).outcome.kind).toBe("error");
  });

  it("gets back the signature that a chat client dropped", async () => {
    const memory = createMemory();
    const extra_content = { google: { thought_signature: "signed" } };
    await run({
      ...streamed(piece({ id: "a", extra_content }, "read"), chunk({}, "stop")),
      target: google,
      memory,
    });
    const messages = [...HI, { role: "assistant", tool_calls: [{ id: "a" }] }];
    const { sent } = await run({ body: { messages }, target: google, memory });
    expect(sent.messages[1].tool_calls).toEqual([{ id: "a", extra_content }]);
  });

  it("is never told not to think", async () => {
    expect((await run({ body: { reasoning_effort: "none" }, target: google })).sent.reasoning_effort).toBe(
      "low",
    );
  });

  it("gets plain schemas once it has rejected a keyword, with every field's name kept", async () => {
    const parameters = {
      $schema: "draft",
      type: "object",
      properties: { format: { oneOf: [{ const: "a" }, { type: "integer", exclusiveMinimum: 0 }] } },
    };
    const refusal = rejection(`Unknown name "$schema" at 'tools[0].function_declarations[0].parameters'`);
    const { sent } = await run({
      body: { tools: [{ type: "function", function: { name: "read", parameters } }] },
      replies: [refusal, [200, COMPLETION]],
    });
    expect(sent.tools[0].function.parameters).toEqual({
      type: "object",
      properties: { format: { anyOf: [{ enum: ["a"] }, { type: "integer" }] } },
    });
  });
});

it.each([
  ["Model x does not support parameter presencePenalty.", { presence_penalty: 0 }, {}],
  [
    "Reasoning is mandatory for this endpoint and cannot be disabled.",
    { reasoning_effort: "none" },
    { reasoning_effort: "low" },
  ],
])("learns from: %s", async (message, body, mended) => {
  const { sent } = await run({ body, replies: [rejection(message), [200, COMPLETION]] });
  expect(sent).toEqual({ model: "large", messages: HI, ...mended });
});
