import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@nightloom/testkit";
import { expect, it, onTestFinished } from "vitest";
import { askLock, takeLock } from "../src/index.ts";

const HOLDER = `
  import { takeLock } from ${JSON.stringify(join(import.meta.dirname, "../src/process-lock.ts"))};
  const { kind } = await takeLock(process.argv[1], "conductor");
  await new Promise(setImmediate);
  gc();
  console.log(kind);
  process.stdin.resume();`;

async function startHolder(stateDir) {
  const child = spawn(process.execPath, ["--expose-gc", "--input-type=module", "-e", HOLDER, stateDir]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const [output] = await once(child.stdout, "data");
  return { child, kind: String(output).trim() };
}

it("is free, and creates nothing, where there is no state folder", async () => {
  const stateDir = join(scratchFolder(), "state");
  expect(await askLock(stateDir, "conductor")).toEqual({ kind: "free" });
  expect(existsSync(stateDir)).toBe(false);
});

it("refuses a second taker until it is released, and leaves other names free", async () => {
  const stateDir = scratchFolder();
  const lock = await takeLock(stateDir, "conductor");
  expect(await takeLock(stateDir, "conductor")).toMatchObject({ kind: "held", holder: { pid: process.pid } });
  expect(await askLock(stateDir, "refresh")).toEqual({ kind: "free" });
  expect(await askLock(stateDir, "conductor")).toMatchObject({ kind: "held" });
  expect((await startHolder(stateDir)).kind).toBe("held");
  lock.release();
  lock.release();
  expect(await askLock(stateDir, "conductor")).toEqual({ kind: "free" });
});

it("goes to one of several processes, stays with it while it is frozen, and dies with it", async () => {
  const stateDir = scratchFolder();
  const all = await Promise.all([1, 2, 3].map(() => startHolder(stateDir)));
  expect(all.map(({ kind }) => kind).sort()).toEqual(["held", "held", "taken"]);
  const { child } = all.find(({ kind }) => kind === "taken");
  child.kill("SIGSTOP");
  expect(await askLock(stateDir, "conductor")).toMatchObject({ kind: "held", holder: { pid: child.pid } });
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(await askLock(stateDir, "conductor")).toEqual({ kind: "free" });
  expect(await takeLock(stateDir, "conductor")).toMatchObject({ kind: "taken" });
});
