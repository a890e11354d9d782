import { scratchFolder } from "@nightloom/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { keepPoolShared, nextPoolMove } from "./share-pool.ts";

const [OLD, NEW, OTHER] = ["acme/old\n", "acme/new\n", "acme/other\n"];

it.each([
  ["gives the first machine's pool to the fleet", { here: OLD }, "publish"],
  ["gives the fleet's pool to a machine that joins", { here: OTHER, shared: OLD }, "adopt"],
  ["gives it to a machine whose file is gone", { shared: OLD, agreed: OLD }, "adopt"],
  ["passes on an edit that was made here", { here: NEW, shared: OLD, agreed: OLD }, "publish"],
  ["takes an edit that was made elsewhere", { here: OLD, shared: NEW, agreed: OLD }, "adopt"],
  ["neither spreads nor overwrites a mistake", { here: "acme/new ceil:x", shared: NEW, agreed: OLD }, "none"],
  ["does not spread an emptied file", { here: "", shared: OLD, agreed: OLD }, "none"],
])("%s", (_name, texts, move) => {
  expect(nextPoolMove({ here: undefined, shared: undefined, agreed: undefined, ...texts })).toBe(move);
});

it("says nothing and starts no more once it is stopped during a sync", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const cutOff = Promise.withResolvers();
  const get = vi.fn().mockResolvedValueOnce(undefined).mockReturnValue(cutOff.promise);
  const warn = vi.fn();
  const stateDir = scratchFolder();
  const stop = await keepPoolShared({ stateDir, pool: `${stateDir}/pool.txt` }, { controls: { get } }, warn);
  await vi.advanceTimersByTimeAsync(2000);
  stop();
  cutOff.reject(new Error("the store is closed"));
  await vi.advanceTimersByTimeAsync(10_000);
  expect([get.mock.calls.length, warn.mock.calls]).toEqual([2, []]);
});
