import { expect, it, onTestFinished, vi } from "vitest";
import { SharedFlush } from "./shared-flush.ts";

it("has a lone commit flush itself, and flushes those of a burst together within 50 ms", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const flushLog = vi.fn(async () => {});
  const flush = new SharedFlush(flushLog);
  expect(flush.isInBurst).toBe(false);
  flush.flushed();
  expect(flush.isInBurst).toBe(true);
  flush.owed();
  await vi.advanceTimersByTimeAsync(49);
  flush.owed();
  await vi.advanceTimersByTimeAsync(1);
  expect([flushLog.mock.calls.length, flush.isInBurst]).toEqual([1, true]);
  await vi.advanceTimersByTimeAsync(50);
  expect([flushLog.mock.calls.length, flush.isInBurst]).toEqual([1, false]);
});
