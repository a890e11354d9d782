// Stopping and starting the built conductor.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { createNight, git, writeFiles } from "@nightloom/testkit";
import { comesFree } from "@nightloom/testkit/crash";
import { expect, onTestFinished, test, vi } from "vitest";

vi.setConfig({ testTimeout: 600_000 });

/** Its agent waits, beside a child in a session of its own, until `go` exists. Both hold the pipe `alive`. */
async function waitingNight(config = {}) {
  const detached = `require("child_process").spawn("sleep", ["300"], { detached: true, stdio: [0, "ignore", "ignore"] }).unref()`;
  const night = await createNight({
    agent: `echo half >> work.txt; test -e $SHARED/go && exit; exec 9<>$SHARED/alive; node -e '${detached}' <&9; echo waiting > $SHARED/state; sleep 300`,
    repo: { before: ['echo before >> "$SHARED/services"'], after: ['echo after >> "$SHARED/services"'] },
    config: { limits: { attempts: 1, continuations: 0 }, ...config },
  });
  const pipe = join(night.shared, "alive");
  execFileSync("mkfifo", [pipe]);
  const conductor = night.conductor("run");
  onTestFinished(() => void conductor.kill("SIGKILL"));
  await vi.waitFor(() => expect(night.readShared("state")).toBe("waiting\n"), { timeout: 300_000 });
  return { ...night, running: { conductor }, pipe };
}

async function expectResumed(night) {
  writeFiles(night.shared, { go: "" });
  expect((await night.json("run", "--drain")).runs).toMatchObject([{ state: "done", attempts: 1 }]);
  expect(git(night.repo, "show", "nightloom/1-task-1:work.txt")).toBe("half\nhalf");
  expect(night.readShared("services")).toBe("before\nafter\nbefore\nafter\n");
}

test.each([
  ["SIGINT", 130, "auto"],
  ["SIGTERM", 143, "off"],
])("stops agents and services on %s, exits %i, and resumes for free", async (signal, exitCode, sandbox) => {
  await using night = await waitingNight({ sandbox });
  night.running.conductor.kill(signal);
  expect(await night.running.conductor).toMatchObject({ exitCode });
  expect(await comesFree(night.pipe)).toBe(true);
  expect(night.readShared("services")).toBe("before\nafter\n");
  await expectResumed(night);
});

test("refuses a second conductor, and lets a dead one's lock block nobody", async () => {
  await using night = await waitingNight({ sandbox: "off" });
  const { conductor } = night.running;
  const second = await night.conductor("run", "--once");
  conductor.kill("SIGKILL");
  await conductor;
  expect(second).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(`process ${conductor.pid}`) });
  expect(await comesFree(night.pipe)).toBe(true);
  await expectResumed(night);
});

test("stops the services and keeps the work of a run that is cancelled after a crash", async () => {
  await using night = await waitingNight();
  night.running.conductor.kill("SIGKILL");
  await night.running.conductor;
  await night.conductor("cancel", "1");
  await night.conductor("run", "--once");
  expect(night.readShared("services")).toBe("before\nafter\n");
  const [{ id, state }] = (await night.json("status")).runs;
  const mirror = join(night.stateDir, "mirrors/shop.git");
  expect([state, git(mirror, "show", `refs/nightloom/runs/${id}:work.txt`)]).toEqual(["cancelled", "half"]);
});
