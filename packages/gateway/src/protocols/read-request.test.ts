import { expect, it } from "vitest";
import { readRequest } from "./read-request.ts";

function read(...contents: unknown[]) {
  const messages = contents.map((content, at) => ({ role: at % 2 ? "assistant" : "user", content }));
  const result = readRequest("chat", Buffer.from(`\ufeff${JSON.stringify({ model: "pool", messages })}`));
  if (result.kind === "invalid") throw new Error(result.message);
  return result.request;
}

it.each([
  ["chat", "{oops", "not valid JSON"],
  ["chat", "[]", "JSON object"],
  ["chat", '{"messages":[{}]}', '"model"'],
  ["messages", '{"model":"pool","messages":[]}', '"messages"'],
  ["messages", '{"model":"pool","max_tokens":"9"}', '"max_tokens"'],
  ["responses", '{"model":"pool","input":"hi","previous_response_id":"r"}', '"previous_response_id"'],
  ["chat", `{"model":"pool","messages":[{"a":${"[".repeat(1e5)}${"]".repeat(1e5)}}]}`, "nested too deeply"],
] as const)("names the cause of bad request %#", (protocol, body, cause) => {
  expect(readRequest(protocol, body)).toEqual({ kind: "invalid", message: expect.stringContaining(cause) });
});

it("knows a conversation again as it grows and its cache marker moves", () => {
  const { conversation } = read([{ type: "text", text: "Mend it.", cache_control: { type: "ephemeral" } }]);
  expect(read("Mend it.", "How?", "So.").conversation).toBe(conversation);
  expect(read("Break it.").conversation).not.toBe(conversation);
});

it("counts a picture by what vendors charge, and Chinese by the character", () => {
  expect(read([{ type: "image_url", image_url: { url: "A".repeat(1e6) } }]).promptTokens).toBeCloseTo(
    1600,
    -2,
  );
  expect(read("word".repeat(1024)).promptTokens).toBeCloseTo(1024, -2);
  expect(read("字".repeat(1024)).promptTokens).toBeCloseTo(1024, -2);
});
