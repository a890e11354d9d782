// Kills the built conductor. bench/crash.bench.ts does the same a thousand times.
import { peer, startGitea } from "@nightloom/testkit";
import {
  atEach,
  brokenPromises,
  createCrashNight,
  dice,
  kill,
  killAtRandom,
  MOMENTS,
} from "@nightloom/testkit/crash";
import { describe, expect, test } from "vitest";

const LONG = { timeout: 600_000 };

async function killAtEach(night, moments) {
  const left = new Set(moments);
  while ((await night.live(atEach(left, kill))).signal === "SIGKILL");
  await night.finish();
  expect(await brokenPromises(night), night.lives.map(({ stderr }) => stderr).join("---\n")).toEqual([]);
  expect([...left]).toEqual([]);
}

test("keeps every promise when killed before and after each effect", LONG, async () => {
  await using night = await createCrashNight({ issues: ["plain"] });
  await killAtEach(night, MOMENTS);
});

test("keeps every promise when killed at random moments, with no sandbox", LONG, async () => {
  await using night = await createCrashNight({ issues: ["draws-finding", "conflicts"], sandbox: "off" });
  expect(await killAtRandom(night, dice(1), 8)).not.toEqual([]);
  await night.finish();
  expect(await brokenPromises(night), night.lives.map(({ stderr }) => stderr).join("---\n")).toEqual([]);
});

const gitea = peer("gitea");

describe.skipIf(gitea.absent)(`on a hosted forge ${gitea.note}`, () => {
  test(
    "makes no second pull request or comment when killed just after the forge has acted",
    LONG,
    async () => {
      await using forge = await startGitea();
      await using night = await createCrashNight({ issues: ["plain"], forge });
      await killAtEach(night, [
        "after label",
        "after comment",
        "after push",
        "after pull request",
        "after merge",
      ]);
    },
  );
});
