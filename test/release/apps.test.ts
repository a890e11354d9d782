import { createRequire } from "node:module";
import { join } from "node:path";
import { freePort } from "@nightloom/testkit";
import { beforeAll, expect, test, vi } from "vitest";
import { expectMainJob, nightWith } from "./main-job.ts";
import { npmInstall, PUBLISHED } from "./packages.ts";

let project: string;
beforeAll(async () => {
  project = await npmInstall(PUBLISHED.map(({ tarball }) => tarball));
});

test("the apps, installed from tarballs, turn an issue into a reviewed branch with the default agent", async () => {
  await using night = await nightWith(project);
  await expectMainJob(night);
});

test("the installed conductor serves the board's page", async () => {
  await using night = await nightWith(project);
  const port = await freePort();
  const board = night.run("conductor", "board", "--port", String(port));
  try {
    const page = await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/`), 60_000);
    expect(await page.text()).toMatch(/<!doctype html>/i);
  } finally {
    board.kill();
    await board;
  }
});

test("the installed configuration package has the JSON Schema", async () => {
  const schema = createRequire(join(project, "package.json"))("@nightloom/config/schema.json");
  expect(schema.properties).toHaveProperty("repos");
});
