import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createNight, DUMMY_KEY, writeFiles } from "@nightloom/testkit";
import { expect, test } from "vitest";

/** Loaded into the conductor: fills its heap once issue 1's agent has started. */
const FAULT = `const { existsSync, rmSync } = require("node:fs");
setInterval(() => {
  if (!existsSync(process.env.TRIGGER)) return;
  rmSync(process.env.TRIGGER);
  for (const all = []; ; ) all.push(Array(1e6).fill(all.length));
}, 20).unref();`;

test("blocks a run that has taken the conductor down twice, and no run beside it", async () => {
  await using night = await createNight({
    issues: { 1: {}, 2: {} },
    agent: `if [ $NIGHTLOOM_ISSUE = 1 ]; then
      until [ -e $SHARED/beside ]; do sleep 0.1; done; touch $SHARED/trigger; sleep 600
    elif [ ! -e $SHARED/beside ]; then touch $SHARED/beside; sleep 600
    fi; echo x > x.txt`,
  });
  const fault = join(writeFiles(night.shared, { "fault.cjs": FAULT }), "fault.cjs");
  Object.assign(night.env, {
    NODE_OPTIONS: `--max-old-space-size=128 --require ${fault}`,
    TRIGGER: join(night.shared, "trigger"),
  });

  const lives = [];
  while (lives.length < 3) lives.push((await night.conductor("run", "--drain")).signal);
  expect(lives).toEqual(["SIGABRT", "SIGABRT", undefined]);
  expect((await night.json("status")).runs).toMatchObject([
    { issue: 1, state: "blocked", cause: "crashed", reason: expect.stringContaining("twice") },
    { issue: 2, state: "done" },
  ]);
  expect(readFileSync(join(night.stateDir, "last-crash-report.json"), "utf8")).not.toContain(DUMMY_KEY);
});
