import { setTimeout as sleep } from "node:timers/promises";
import { loadConfig } from "@nightloom/config";
import { scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { followSettings } from "./follow-settings.ts";

test("follows what it can, names what needs a restart, and outlasts a mistake", async () => {
  const cwd = writeFiles(scratchFolder(), {
    "nightloom.yaml": "repos: [{ name: shop, url: ., merge: auto }]",
  });
  const load = () => loadConfig({ cwd, env: process.env });
  const warnings = [];
  const settings = followSettings(load(), load, (message) => warnings.push(message));
  async function save(text) {
    writeFiles(cwd, { "nightloom.yaml": text });
    await sleep(110);
    return settings();
  }
  const followed = { limits: { dailySpend: 1 }, repos: [{ merge: "off", base: undefined }] };

  const limits = "limits: { dailySpend: 1 }\n";
  expect(
    await save(`${limits}board: { port: 9 }\nrepos: [{ name: shop, url: ., base: next }]`),
  ).toMatchObject(followed);
  expect(settings().board.port).not.toBe(9);
  expect(await save("limits: { dailySpend: lots }")).toMatchObject(followed);
  expect(await save("")).toMatchObject(followed);
  expect(warnings).toEqual([
    expect.stringContaining("only after a restart: board, base of shop."),
    expect.stringMatching(/dailySpend.*\nThe settings stay as they were/s),
    expect.stringContaining("lists no repository"),
  ]);
});
