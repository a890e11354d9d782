import { expect, it } from "vitest";
import { diagnosePool } from "../src/index.ts";
import { provider, setUp } from "./set-up.ts";

it("names each fault of keys, models and tiers without asking a model anything", async () => {
  const server = await provider({ key: "right", models: ["x"] });
  const at = (apiKeyEnv: string) => ({ baseUrl: server.url, apiKeyEnv });
  const { config } = await setUp(
    "good/x\ntypo/z\nwrong/x\nunset/x\nbroken\n",
    {},
    {
      providers: { good: at("RIGHT"), typo: at("RIGHT"), wrong: at("WRONG"), unset: at("UNSET") },
      tiers: [{ name: "deep", models: ["good/y"] }],
    },
  );
  const checks = await diagnosePool({ config, env: { RIGHT: "right", WRONG: "sk-wrong" } });
  expect(checks.map(({ name, status, detail }) => `${status} ${name}: ${detail}`)).toEqual([
    expect.stringMatching(/^fail pool: .*pool.txt:5: /),
    "ok provider good: answers, and lists good/x",
    "warn provider typo: does not list typo/z",
    "fail provider wrong: access is refused: Incorrect API key provided: [key] (check the key in WRONG)",
    "fail provider unset: UNSET is not set",
    expect.stringMatching(/^fail selector @deep: .*good\/y/),
  ]);
  expect(server.requests).toEqual([]);
});
