import { once } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { beforeAll, expect, test } from "vitest";
import { expectMainJob, nightWith } from "./main-job.ts";
import { npmInstall, PUBLISHED } from "./packages.ts";

let project: string;
beforeAll(async () => {
  project = await npmInstall(PUBLISHED.map(({ tarball }) => tarball));
});

test("the apps, installed from tarballs, turn an issue into a reviewed branch with the default agent", async () => {
  await using night = await nightWith(join(project, "node_modules/.bin"));
  await expectMainJob(night);
});

test("the installed conductor serves the board's page", async () => {
  await using night = await nightWith(join(project, "node_modules/.bin"));
  const board = night.run("conductor", "board", "--port", "0");
  try {
    const [link] = await once(createInterface(board.stdout), "line");
    const page = await fetch(link);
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
