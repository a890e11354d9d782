import { expect, test } from "vitest";
import { readPs } from "./usage.ts";

test("the process table is read from ps, as on macOS", async () => {
  const own = (await readPs()).find(({ pid }) => pid === process.pid);
  expect(own?.parent).toBe(process.ppid);
  expect(Math.log2((own?.bytes ?? 0) / process.memoryUsage.rss())).toBeCloseTo(0, -1);
  expect(own?.cpuMs).toBeGreaterThanOrEqual(0);
});
