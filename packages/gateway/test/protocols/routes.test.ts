import { expect, it } from "vitest";
import { anthropicClient, openaiClient } from "./clients.ts";
import { startVendors } from "./start-vendors.ts";

it("counts tokens without calling a provider, and lists models for both vendors' packages", async () => {
  const { url, first } = await startVendors({ "acme/large": {} });
  const messages = [{ role: "user" as const, content: "word".repeat(1000) }];
  const { input_tokens } = await anthropicClient(url).messages.countTokens({ model: "pool", messages });
  expect(input_tokens).toBeCloseTo(1000, -2);
  expect(first.requests).toEqual([]);
  for (const client of [openaiClient(url), anthropicClient(url)]) {
    expect((await client.models.list()).data.map(({ id }) => id)).toContain("acme/large");
  }
});

it("refuses a spent budget in a way that the vendors' packages do not retry", async () => {
  const { url, gateway } = await startVendors({ "acme/large": {} });
  let refusals = 0;
  const { token } = gateway.grant({
    selector: "pool",
    budgets: [{ account: "run", limit: 0 }],
    onRefusal: () => refusals++,
  });
  const body = { model: "pool", max_tokens: 9, messages: [{ role: "user" as const, content: "hi" }] };
  const openai = openaiClient(url, token, 3);
  await expect(openai.chat.completions.create(body)).rejects.toMatchObject({
    status: 402,
    code: "insufficient_quota",
  });
  await expect(openai.responses.create({ model: "pool", input: "hi" })).rejects.toMatchObject({
    status: 400,
    code: "insufficient_quota",
  });
  await expect(anthropicClient(url, token, 3).messages.create(body)).rejects.toMatchObject({ status: 402 });
  expect(refusals).toBe(3);
});
