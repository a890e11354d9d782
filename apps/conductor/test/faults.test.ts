// The built conductor on a machine that misbehaves.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { peer, startGitea } from "@nightloom/testkit";
import {
  atEach,
  brokenPromises,
  createCrashNight,
  lockDatabase,
  MOMENTS,
  sleepThroughNight,
  smallDisk,
  withFaults,
} from "@nightloom/testkit/crash";
import { describe, expect, test } from "vitest";

const LONG = { timeout: 600_000 };
const DAY = 86_400_000;

const printed = (night) => night.lives.map(({ stderr }) => stderr).join("---\n");

async function expectKept(night) {
  await night.finish({ minutesApart: 10 });
  const broken = await brokenPromises(night);
  expect(broken, [...broken, printed(night)].join("\n")).toEqual([]);
}

const namespaces = peer("bwrap");

describe.skipIf(namespaces.absent)(`on a small tmpfs ${namespaces.note}`, () => {
  test("keeps every promise when the disk fills up", LONG, async () => {
    await using night = await createCrashNight({ issues: ["plain"], sandbox: "off" });
    const disk = await smallDisk(night);
    const moments = new Set(MOMENTS.filter((moment) => moment.startsWith("before")).concat("after agent"));
    // A command's failure is put down to the disk only if that is still full when the command has ended.
    const lastsFrom = ["during agent", "during checks"];
    const faults = await withFaults(night, moments, { begin: disk.fill, points: 12, lastsFrom }).finally(
      disk.unmount,
    );
    expect(faults).toBeGreaterThan(6);
    expect(printed(night)).toMatch(/disk/);
    await expectKept(night);
  });
});

test("keeps every promise when another program locks the database", LONG, async () => {
  await using night = await createCrashNight({ issues: ["plain"] });
  const moments = new Set(["after claim", "after agent", "after checks", "after push", "after merge"]);
  expect(await withFaults(night, moments, { begin: () => lockDatabase(night), points: 20 })).toBe(5);
  expect(printed(night)).toMatch(/store\.db is locked by another process/);
  await expectKept(night);
});

test("sends nothing to a provider while spend cannot be recorded", LONG, async () => {
  await using night = await createCrashNight({ issues: ["plain"] });
  let unlock: (() => void) | undefined;
  await night.live(({ moment }) => {
    if (moment === "during agent") unlock ??= lockDatabase(night);
    if (unlock) night.clocks.steady += 5000;
  });
  unlock();
  expect(night.readShared("starts")).toBe("1\n");
  expect(night.provider.requests).toEqual([]);
  expect(printed(night)).toMatch(/Spend cannot be recorded, so nothing is spent/);
  await expectKept(night);
});

test("refuses a damaged database untouched, and without it makes no second pull request", LONG, async () => {
  await using night = await createCrashNight({ issues: ["plain"] });
  night.configure({ repo: { merge: "off" } });
  await night.live();
  const file = join(night.stateDir, "store.db");
  const damaged = readFileSync(file).fill(0xa5, 4096);
  writeFileSync(file, damaged);
  const paid = [night.provider.requests.length, night.readShared("starts")];

  expect(await night.live()).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/^error: .*store\.db is damaged.*Restore it from a backup[^\n]*\n$/s),
  });
  expect(readFileSync(file).equals(damaged)).toBe(true);

  renameSync(file, `${file}.damaged`);
  expect(await night.live()).toMatchObject({ exitCode: 0 });
  expect([night.provider.requests.length, night.readShared("starts")]).toEqual(paid);
  expect(await night.onForge(1)).toMatchObject({ pulls: 1, comments: 1 });
});

test("keeps every promise when the clock jumps back and forth", LONG, async () => {
  await using night = await createCrashNight({ issues: ["in-lane", "in-lane"] });
  let jumps = 0;
  const moments = new Set(MOMENTS);
  await night.live(atEach(moments, () => (night.clocks.wall += ++jumps % 2 ? 2 * DAY : -5 * DAY)));
  expect([...moments]).toEqual([]);
  await expectKept(night);
});

test("wakes a parked run and a cooling slot when the clock has been set back", LONG, async () => {
  let limited = true;
  const reply = () => (limited ? { status: 429, headers: { "retry-after": "3000" } } : undefined);
  await using night = await createCrashNight({ issues: ["plain"], reply });
  await night.live();
  expect((await night.read()).runs).toMatchObject([{ status: { kind: "parked", cause: "outage" } }]);
  limited = false;
  night.clocks.wall -= 30 * DAY;
  await expectKept(night);
});

test("keeps every promise when the laptop sleeps", LONG, async () => {
  await using night = await createCrashNight({ issues: ["plain"] });
  const moments = new Set(MOMENTS);
  // The agent's first start fails, as when its connection does not survive the sleep.
  writeFileSync(join(night.shared, "offline"), "");
  await night.live(atEach(moments, (conductor) => sleepThroughNight(night, conductor)));
  expect(printed(night)).toMatch(/machine slept/);
  await expectKept(night);
});

test("starts the services again when their start failed across a sleep", LONG, async () => {
  await using night = await createCrashNight({ issues: ["plain"] });
  const before = `echo try >> "${night.shared}/tries"; test $(wc -l < "${night.shared}/tries") -gt 1`;
  night.configure({ repo: { before: [before], merge: "off" } });
  let hasSlept = false;
  await night.live(async ({ moment, text }, conductor) => {
    if (hasSlept || !moment.startsWith("during") || !text.includes("echo try")) return;
    hasSlept = true;
    await sleepThroughNight(night, conductor);
  });
  expect(printed(night)).toMatch(/machine slept/);
  expect([night.readShared("tries"), night.readShared("starts")]).toEqual(["try\ntry\n", "1\n"]);
});

const gitea = peer("gitea");

describe.skipIf(gitea.absent)(`on a hosted forge ${gitea.note}`, () => {
  test("keeps every promise when each write times out after the forge has acted", LONG, async () => {
    await using forge = await startGitea();
    await using night = await createCrashNight({ issues: ["in-lane", "in-lane"], forge });
    const spoiled = new Set();
    forge.intercept(async ({ method, path }, pass) => {
      const write = `${method} ${path.replace(/\d+/g, "N")}`;
      if (method === "GET" || spoiled.has(write)) return undefined;
      const reply = await pass();
      if (!reply.ok) return reply;
      return spoiled.add(write).size % 2 ? "reset" : new Response("Gateway Timeout", { status: 504 });
    });
    await expectKept(night);
    for (const write of [/POST \S+\/comments/, /POST \S+\/labels/, /POST \S+\/pulls$/, /POST \S+\/merge/])
      expect([...spoiled]).toContainEqual(expect.stringMatching(write));
  });
});
