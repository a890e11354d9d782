// The manual's recipes, with a server on loopback in place of each cloud and scripts in place of its commands.
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { scratchFolder, startProvider, writeFiles } from "@nightloom/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { parse } from "yaml";
import { modelFacts, resolveProviders } from "../src/index.ts";
import { converse } from "./protocols/clients.ts";
import { startGateway, TOKEN } from "./start-gateway.ts";

const KEY = "a-cloud-key-0123456789";
const manual = readFileSync(join(import.meta.dirname, "../../../docs/providers.md"), "utf8");

it.each([
  ["Azure OpenAI", "/openai/v1/responses", { authorization: `Bearer ${KEY}` }],
  [
    "Vertex AI",
    "/v1/projects/my-project/locations/global/endpoints/openapi/chat/completions",
    { authorization: `Bearer ${KEY}` },
  ],
  ["Amazon Bedrock", "/anthropic/v1/messages", { "x-api-key": KEY, "anthropic-version": "2023-06-01" }],
])("the recipe for %s asks %s, at a known price", async (cloud, path, headers) => {
  const section = manual.split(`### ${cloud}\n`)[1];
  const { providers } = parse(/```yaml\n(.*?)```/s.exec(section)[1]);
  const [[name, settings]] = Object.entries(providers);
  const [, slot] = new RegExp(`\`(${name}/[^\`]+)\``).exec(section);
  expect(modelFacts(slot, { providers: resolveProviders(providers, {}) }).price.source).toBe("catalogue");

  const script = `#!/bin/sh\necho ${KEY}\n`;
  const bin = writeFiles(scratchFolder(), { az: script, gcloud: script });
  for (const command of ["az", "gcloud"]) chmodSync(join(bin, command), 0o755);
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());

  await using provider = await startProvider({ key: KEY });
  const front = createServer((incoming, response) => {
    if (incoming.url !== path) return void response.writeHead(404).end();
    const route = provider.url + /\/(chat\/)?\w+$/.exec(path)[0];
    const sent = request(route, { method: "POST", headers: incoming.headers }, (reply) => {
      reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    });
    incoming.pipe(sent);
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => front.close().closeAllConnections());

  const baseUrl = `http://127.0.0.1:${front.address().port}${new URL(settings.baseUrl).pathname}`;
  const near = resolveProviders({ [name]: { ...settings, baseUrl } }, { AWS_BEARER_TOKEN_BEDROCK: KEY });
  const { url } = await startGateway({ pool: slot, providers: near });
  expect((await converse(url, { protocol: "chat", stream: true, token: TOKEN }).say("hi")).text).toBe("ok");
  expect(provider.requests).toMatchObject([{ model: slot.slice(name.length + 1), headers }]);
});
