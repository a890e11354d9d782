import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Target } from "../../src/protocols/index.ts";
import { COMPLETION, chunk, HI, MESSAGE, rejection, run, type Setup } from "./run-exchange.ts";

const toClaude = (model: string, body: object, more: Partial<Target> = {}) =>
  run({
    protocol: "messages",
    body: { max_tokens: 32_000, ...body },
    target: { api: "anthropic", model, ...more },
  });

describe("passing through", () => {
  it("keeps unknown fields both ways, but none that buy a dearer model", async () => {
    const { sent, outcome } = await run({
      body: { novel: { a: [1] }, models: ["dear"], service_tier: "ultrafast" },
    });
    expect(sent).toEqual({ model: "large", messages: HI, novel: { a: [1] } });
    expect(outcome).toMatchObject({
      kind: "answered",
      body: COMPLETION,
      usage: { output: 1, estimated: true },
    });
  });

  it("keeps a client's own cache markers and betas, and none of its credentials", async () => {
    const messages = [
      {
        role: "user",
        content: [{ type: "text", text: "hi", cache_control: { type: "ephemeral", ttl: "1h" } }],
      },
    ];
    const body = { system: "Work.", messages, max_tokens: 9, novel: true };
    const headers = { authorization: "Bearer token", "anthropic-beta": "one,oauth-2025-04-20" };
    const { sent, calls } = await run({ protocol: "messages", body, headers, target: { api: "anthropic" } });
    expect(sent).toEqual({ ...body, model: "large" });
    expect(calls[0]?.headers).toEqual({
      "content-type": "application/json",
      "user-agent": "nightloom",
      "anthropic-version": "2023-06-01",
      "anthropic-beta": "one",
      "x-api-key": "key",
    });
  });

  it("meters a stream by a count that its client did not ask for and does not see", async () => {
    const said = chunk({ role: "assistant", content: "ok" }, "stop");
    const usage =
      'data: {"choices":[],"usage":{"prompt_tokens":10,"completion_tokens":2,"total_tokens":17}}\n\n';
    const { written, outcome } = await run({
      body: { stream: true },
      replies: [[200, said, usage]],
    });
    expect(written).toBe(`${said}data: [DONE]\n\n`);
    expect(outcome).toMatchObject({ usage: { input: 10, output: 7, reasoning: 5, estimated: false } });
  });

  it("reads the same stream however its bytes are split and its lines end", async () => {
    const events = `${chunk({ role: "assistant", content: "süß 🧵" })}${chunk({}, "stop")}data: [DONE]\n\n`;
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.nat(events.length)),
        fc.constantFrom("\n", "\r\n"),
        async (cuts, lineEnd) => {
          const bytes = Buffer.from(`: hello\n\n${events}`.replaceAll("\n", lineEnd));
          const pieces = [0, ...cuts.sort((a, b) => a - b)].map((from, at) => bytes.subarray(from, cuts[at]));
          expect((await run({ body: { stream: true }, replies: [[200, ...pieces]] })).written).toBe(events);
        },
      ),
    );
  });
});

describe.each(["chat", "messages", "responses"] as const)("a 200 that is no answer, for %s", (protocol) => {
  it.each([
    [
      "an error as a plain body",
      '{"error":{"message":"slow down","code":429}}',
      { kind: "error", status: 429 },
    ],
    [
      "an error event",
      `${chunk({ role: "assistant" })}event: error\ndata: boom\n\n`,
      { kind: "error", status: 502 },
    ],
    ["blank lines", chunk({ content: "\n\n" }) + chunk({}, "stop"), { kind: "broken", cause: "empty" }],
    [
      "no finish reason",
      `${chunk({ role: "assistant" })}data: [DONE]\n\n`,
      { kind: "broken", cause: "unfinished" },
    ],
    ["a garbled event", "data: {oops\n\n", { kind: "broken", cause: "unreadable" }],
  ])("fails with nothing written: %s", async (_, text, outcome) => {
    expect(await run({ protocol, body: { stream: true }, replies: [[200, text]] })).toMatchObject({
      outcome,
      written: "",
    });
  });
});

it("ends any damaged stream with an answer or a failure, and with counts that the store can keep", async () => {
  const odd = fc.constantFrom(null, "", "x", -1, 1.5, 1e308, [], [null], {}, { toString: 1 });
  const or = (good: unknown) => fc.oneof({ arbitrary: fc.constant(good), weight: 4 }, odd);
  const call = fc.record({ index: or(0), id: or("a"), function: or({ name: "read", arguments: "{}" }) });
  const delta = fc.record({ content: or("ok"), tool_calls: fc.oneof(fc.array(call, { maxLength: 2 }), odd) });
  const event = fc.record({
    choices: fc.tuple(fc.record({ delta, finish_reason: or("stop") })),
    usage: fc.record({ prompt_tokens: or(5), completion_tokens: or(5) }),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom("chat", "messages", "responses"),
      fc.array(event, { maxLength: 3 }),
      async (protocol, events) => {
        const stream = events.map((data) => `data: ${JSON.stringify(data)}\n\n`);
        const { outcome } = await run({ protocol, body: { stream: true }, replies: [[200, ...stream]] });
        expect(["answered", "broken"]).toContain(outcome.kind);
        expect([outcome.usage?.input ?? 0, outcome.usage?.output ?? 0].every(Number.isSafeInteger)).toBe(
          true,
        );
      },
    ),
  );
});

describe("a rejection", () => {
  it.each([
    [
      "max_tokens is too large: 9000. This model supports at most 4096 completion tokens",
      { max_tokens: 4096 },
    ],
    ["This response_format type is unavailable now", { response_format: { type: "json_object" } }],
    [
      "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
      { max_completion_tokens: 9000 },
    ],
  ])("is mended and told of: %s", async (message, mended) => {
    const body = { max_tokens: 9000, response_format: { type: "json_schema", json_schema: { schema: {} } } };
    expect(await run({ body, replies: [rejection(message), [200, COMPLETION]] })).toMatchObject({
      outcome: { kind: "answered" },
      sent: mended,
      warnings: [expect.stringContaining(message)],
    });
  });

  it.each([
    ["adaptive thinking is not supported on this model", { type: "adaptive" }, "enabled"],
    [
      '"thinking.type.enabled" is not supported for this model',
      { type: "enabled", budget_tokens: 2000 },
      "adaptive",
    ],
  ])("teaches how an unknown model thinks: %s", async (message, thinking, type) => {
    const replies: Setup["replies"] = [rejection(message), [200, MESSAGE]];
    const { sent } = await run({
      protocol: "messages",
      body: { thinking },
      target: { api: "anthropic" },
      replies,
    });
    expect(sent.thinking.type).toBe(type);
  });

  it.each(["temperature must be between 0 and 2", "tools are not supported", "Invalid signature"])(
    "stands after one call: %s",
    async (message) => {
      const body = { temperature: 9, tools: [{ type: "function", function: { name: "read" } }] };
      expect(await run({ body, replies: [rejection(message)] })).toMatchObject({
        outcome: { status: 400 },
        calls: [{}],
      });
    },
  );
});

describe("a selector's thinking level", () => {
  it.each([
    ["acme", "high", { reasoning_effort: "high" }],
    ["groq", "xhigh", { reasoning_effort: "high" }],
    ["openrouter", "off", { reasoning: { effort: "none" } }],
    ["deepseek", "off", { thinking: { type: "disabled" } }],
  ] as const)("wins over the client's at %s: %s", async (provider, thinking, fields) => {
    const { sent } = await run({ body: { reasoning_effort: "low" }, target: { provider, thinking } });
    expect(sent).toEqual({ model: "large", messages: HI, ...fields });
  });

  it.each([
    ["claude-sonnet-4-5", "medium", { thinking: { type: "enabled", budget_tokens: 8192 } }],
    ["claude-sonnet-4-5", "xhigh", { thinking: { type: "enabled", budget_tokens: 24_000 } }],
    ["claude-sonnet-4-5", "off", { thinking: { type: "disabled" } }],
    ["claude-opus-4-7", "low", { thinking: { type: "adaptive" }, output_config: { effort: "low" } }],
    ["claude-sonnet-5-5", "off", { output_config: { effort: "low" } }],
    ["claude-haiku-5-5", "off", { thinking: { type: "disabled" } }],
    ["claude-opus-5-5", "off", { output_config: { effort: "low" } }],
  ] as const)("wins over the client's at %s: %s", async (model, thinking, fields) => {
    const { sent } = await toClaude(
      model,
      { thinking: { type: "adaptive" }, output_config: { effort: "high" } },
      { thinking },
    );
    expect(sent).toEqual({ model, messages: HI, max_tokens: 32_000, ...fields });
  });

  it("is left out for a model that does not reason, whose limit holds", async () => {
    const { sent } = await run({
      body: { max_tokens: 900 },
      target: { thinking: "high", reasoning: false, maxOutput: 100 },
    });
    expect(sent).toEqual({ model: "large", messages: HI, max_tokens: 100 });
  });
});

describe("translating", () => {
  it("moves a tool's picture to a user's message, and gives an unanswered call a result", async () => {
    const picture = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };
    const messages = [
      ...HI,
      {
        role: "assistant",
        content: ["a", "b"].map((id) => ({ type: "tool_use", id, name: "look", input: {} })),
      },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: [picture] }] },
    ];
    expect((await run({ protocol: "messages", body: { messages } })).sent.messages.slice(2)).toEqual([
      { role: "tool", tool_call_id: "a", content: "(attached to the next message)" },
      { role: "tool", tool_call_id: "b", content: "The call has no result." },
      { role: "user", content: [{ type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } }] },
    ]);
  });

  it("offers free-text and namespaced tools as functions, and sorts out calls that interleave", async () => {
    const tools = [
      { type: "custom", name: "patch" },
      { type: "namespace", name: "goals", tools: [{ type: "function", name: "get" }] },
      { type: "web_search" },
    ];
    const input = [...HI, { type: "reasoning", summary: [], encrypted_content: "secret" }];
    const piece = (index: number, text: string, name?: string) =>
      chunk({ tool_calls: [{ index, id: name, function: { name, arguments: text } }] });
    const stream = [
      piece(0, '{"input":', "patch"),
      piece(1, '{"a"', "goals__get"),
      piece(0, '"+x"}'),
      piece(1, ":1}"),
      chunk({}, "stop"),
    ];
    const { sent, written, warnings } = await run({
      protocol: "responses",
      body: { stream: true, tools, input },
      replies: [[200, ...stream]],
    });
    expect(sent).toMatchObject({
      messages: HI,
      tools: [{ function: { name: "patch" } }, { function: { name: "goals__get" } }],
    });
    expect(JSON.parse(written.split("data: ").at(-1) ?? "").response.output).toMatchObject([
      { type: "custom_tool_call", name: "patch", input: "+x" },
      { type: "function_call", namespace: "goals", name: "get", arguments: '{"a":1}' },
    ]);
    expect(warnings).toEqual([expect.stringContaining("web_search")]);
  });

  it("asks Claude in words for JSON without a schema, and takes it out of its fence", async () => {
    const reply = JSON.stringify({
      type: "message",
      content: [{ type: "text", text: '```json\n{"a":1}\n```' }],
    });
    const body = { response_format: { type: "json_object" } };
    const { sent, outcome } = await run({ body, target: { api: "anthropic" }, replies: [[200, reply]] });
    expect(sent.system[0].text).toContain("JSON object");
    expect(outcome).toMatchObject({ body: expect.stringContaining(JSON.stringify('{"a":1}')) });
  });

  it("sends nothing when the other protocol cannot say it", async () => {
    const messages = [{ role: "user", content: [{ type: "input_audio" }] }];
    expect(await run({ body: { messages }, target: { api: "anthropic" } })).toMatchObject({
      outcome: { kind: "untranslatable", message: expect.stringContaining("input_audio") },
      calls: [],
    });
  });
});
