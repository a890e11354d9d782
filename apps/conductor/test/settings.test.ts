import { renameSync } from "node:fs";
import { join } from "node:path";
import { ASK_MODEL, createNight, git, runBin, writeFiles } from "@nightloom/testkit";
import { expect, test, vi } from "vitest";

test("a budget that is lowered under a running agent binds at its next call", async () => {
  await using night = await createNight({
    agent: `${ASK_MODEL}; echo 1 > $SHARED/asked; until [ -e $SHARED/go ]; do sleep 0.1; done; ${ASK_MODEL}`,
  });
  const drain = night.json("run", "--drain");
  await vi.waitFor(() => expect(night.readShared("asked")).not.toBe(""), { timeout: 60_000 });
  night.configure({ config: { limits: { dailySpend: 0.000001 } } });
  writeFiles(night.shared, { go: "" });
  expect((await drain).runs).toMatchObject([{ state: "parked", cause: "daily-budget" }]);
  expect(night.provider.requests).toHaveLength(1);
});

test("a renamed project keeps its spend, its question and the work before it", async () => {
  await using night = await createNight({
    agent: `if [ -e half.txt ]; then echo b > rest.txt; else ${ASK_MODEL}; echo a > half.txt; echo; echo "NEEDS ANSWER: Which?"; fi`,
    repo: { name: undefined, url: ".", issues: "../issues" },
    config: { stateDir: undefined, pool: "../pool.txt" },
  });
  renameSync(join(night.folder, "nightloom.yaml"), join(night.repo, "nightloom.yaml"));
  const conductor = (cwd, ...args) => runBin("conductor", args, { cwd, env: night.env });
  await conductor(night.repo, "run", "--drain");

  const renamed = join(night.folder, "store");
  renameSync(night.repo, renamed);
  const { runs, spend } = JSON.parse((await conductor(renamed, "status", "--json")).stdout);
  expect(runs).toMatchObject([{ repo: "shop", state: "blocked", reason: "Which?" }]);
  expect(spend.lastDay).toBeGreaterThan(0);
  await conductor(renamed, "unblock", "1", "This one.");
  await conductor(renamed, "run", "--drain");
  expect(git(renamed, "diff", "--name-only", "HEAD", runs[0].branch)).toBe("half.txt\nrest.txt");
});
