import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, startProvider } from "@nightloom/testkit";
import { describe, expect, it } from "vitest";
import { listModels, providerProblem, resolveProviders } from "../src/index.ts";
import { startGateway } from "./start-gateway.ts";

describe("a key from a command", () => {
  async function start(command = "cat key") {
    const folder = scratchFolder();
    const options = { key: "" };
    const provider = await startProvider(options);
    const renew = (key, printed = key) => {
      options.key = key;
      writeFileSync(join(folder, "key"), `${printed}\r\n`);
    };
    renew("first-token-0123456789");
    const apiKeyCommand = `cd ${folder}; printf x >> runs; ${command}`;
    const providers = resolveProviders({ a: { baseUrl: provider.url, apiKeyCommand } }, {});
    const runs = () => readFileSync(join(folder, "runs"), "utf8").length;
    const started = await startGateway({ pool: "a/one 9", providers });
    return { ...started, providers, renew, runs, [Symbol.asyncDispose]: provider.close };
  }

  it("is fetched once for all requests, and again, unseen, when it has expired", async () => {
    await using up = await start();
    const statuses = async () =>
      (await Promise.all([1, 2, 3].map(() => up.chat()))).map(({ status }) => status);
    expect([await statuses(), up.runs()]).toEqual([[200, 200, 200], 1]);
    up.renew("second-token-0123456789");
    expect([await statuses(), up.runs()]).toEqual([[200, 200, 200], 2]);
    expect(up.told("failover")).toEqual([]);
  });

  it("is kept out of the error when it is refused, and tried again within minutes", async () => {
    await using up = await start();
    up.renew("right-token-0123456789", "wrong-token-0123456789");
    const { text, headers } = await up.chat();
    expect(text).toMatch(/provided: \[key\].*providers\.a\.apiKeyCommand/);
    expect(Number(headers.get("retry-after"))).toBeLessThanOrEqual(300);
  });

  it.each([
    ["echo 'please log in' >&2; exit 3", "failed with exit code 3: please log in"],
    ["true", "printed no key"],
    ["echo Your key is; cat key", "printed more than a key"],
  ])("says what is wrong with %j", async (command, problem) => {
    await using up = await start(command);
    const { detail } = await listModels(up.providers.get("a"), { timeoutMs: 60_000 });
    for (const text of [(await up.chat()).text, detail]) {
      expect(text).toContain(`providers.a.apiKeyCommand ${problem}`);
      expect(text).not.toContain("first-token");
    }
  });
});

describe("a provider's headers", () => {
  const SECRET = "second-secret-0123456789";
  const headers = { "X-Team": "core", "Api-Key": ["$", "{OTHER}"].join("") };

  it("go with each request, and a key in them never comes back", async () => {
    await using provider = await startProvider({
      reply: ({ headers }) => ({ status: 400, message: headers["api-key"] }),
    });
    const providers = resolveProviders({ a: { baseUrl: provider.url, headers } }, { OTHER: SECRET });
    const { chat } = await startGateway({ pool: "a/one", providers });
    expect((await chat()).text).toContain("400 [key]");
    expect(provider.requests[0].headers).toMatchObject({ "x-team": "core", "api-key": SECRET });
  });

  it("need their variables", () => {
    const provider = resolveProviders({ groq: { headers } }, { GROQ_API_KEY: "k" }).get("groq");
    expect(providerProblem("groq", provider)).toBe("OTHER is not set, and the header Api-Key needs it");
  });
});
