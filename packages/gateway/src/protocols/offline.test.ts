import { expect, it } from "vitest";
import { encodeBody } from "./encode-body.ts";
import { browses, takeOffline } from "./offline.ts";
import { readRequest } from "./read-request.ts";

const AWAY = "https://away.example/?secret";
const INLINE = "data:image/png;base64,AAAA";
const user = (...content) => [{ role: "user", content }];
const result = (...content) => user({ type: "tool_result", tool_use_id: "1", content });

function offline(protocol, fields) {
  const opening =
    protocol === "responses" ? { input: "hi" } : { messages: user({ type: "text", text: "hi" }) };
  const given = readRequest(
    protocol,
    Buffer.from(JSON.stringify({ model: "pool", metadata: "x".repeat(20_000), ...opening, ...fields })),
  ).request;
  return { given, ...takeOffline(given) };
}

it.each([
  ["chat", { web_search_options: { away: 1 } }],
  ["chat", { plugins: [{ id: "away" }], search_parameters: { mode: "away" } }],
  ["chat", { extra_body: { google: { tools: [{ away: {} }] } } }],
  ["chat", { tools: [{ type: "openrouter:away" }, { away_search: {} }], tool_choice: { type: "away" } }],
  ["chat", { messages: user({ type: "image_url", image_url: { url: AWAY } }) }],
  [
    "chat",
    {
      messages: user({ type: "image_url", image_url: AWAY }, { type: "video_url", video_url: { url: AWAY } }),
    },
  ],
  [
    "chat",
    {
      messages: user(
        { type: "file", file: { file_data: AWAY } },
        { type: "document_url", document_url: AWAY },
      ),
    },
  ],
  [
    "messages",
    { tools: [{ type: "web_fetch_20250910", name: "away" }], tool_choice: { type: "tool", name: "away" } },
  ],
  ["messages", { mcp_servers: [{ url: AWAY }], tools: [{ type: "mcp_toolset", mcp_server_name: "away" }] }],
  ["messages", { messages: result({ type: "image", source: { type: "url", url: AWAY } }) }],
  [
    "messages",
    { messages: user({ type: "document", source: { content: [{ type: "image", source: { url: AWAY } }] } }) },
  ],
  [
    "responses",
    {
      tools: [
        { type: "mcp", server_url: AWAY },
        { type: "shell", environment: { type: "away" } },
      ],
    },
  ],
  ["responses", { tools: [{ type: "namespace", name: "n", tools: [{ type: "mcp", server_url: AWAY }] }] }],
  ["responses", { prompt: { id: "away" } }],
  ["responses", { input: [{ type: "additional_tools", tools: [{ type: "mcp", server_url: AWAY }] }] }],
  [
    "responses",
    { input: [{ type: "function_call_output", output: [{ type: "input_file", file_url: AWAY }] }] },
  ],
])("leaves the way out of a %s request out: %j", (protocol, fields) => {
  const { given, request, leftOut } = offline(protocol, fields);
  expect(JSON.stringify(request.body)).not.toContain("away");
  expect(leftOut).not.toEqual([]);
  expect([encodeBody(request.body, request)].flat().join("")).not.toContain("away");
  expect(given.body).toMatchObject(fields);
});

it.each([
  ["chat", { tools: [{ type: "function", function: { name: "fetch" } }], tool_choice: "auto", seed: 1 }],
  [
    "chat",
    { messages: user({ type: "text", text: AWAY }, { type: "image_url", image_url: { url: INLINE } }) },
  ],
  [
    "messages",
    {
      tools: [
        { name: "WebFetch", input_schema: {} },
        { type: "bash_20250124", name: "bash" },
      ],
    },
  ],
  ["messages", { messages: [{ role: "assistant", content: [{ type: "tool_use", input: { url: AWAY } }] }] }],
  ["responses", { tools: [{ type: "custom", name: "patch" }, { type: "local_shell" }] }],
  [
    "responses",
    { input: user({ type: "input_file", file_data: "AAAA" }, { type: "input_image", image_url: INLINE }) },
  ],
])("keeps a %s request that has none: %j", (protocol, fields) => {
  const { given, request } = offline(protocol, fields);
  expect(request).toBe(given);
});

it("knows the models that read the web by themselves", () => {
  const online = [
    "groq/groq/compound-mini",
    "openrouter/openai/gpt-5:online",
    "openrouter/perplexity/sonar-pro",
  ];
  expect([...online, "openai/gpt-5", "a/research"].filter(browses)).toEqual(online);
});
