import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@nightloom/testkit";
import { expect, it, vi } from "vitest";
import { followPool } from "./follow-pool.ts";

const PATIENTLY = { timeout: 60_000 };

it("follows a pool file from before it exists, and keeps the last good pool through a mistake", async () => {
  const file = join(scratchFolder(), "pool.txt");
  const warn = vi.fn();
  const pool = followPool(file, warn);
  expect(pool()).toEqual([]);

  writeFileSync(file, "\ufeffacme/large\r\n");
  await vi.waitFor(() => expect(pool()).toMatchObject([{ model: "acme/large" }]), PATIENTLY);
  const good = pool();

  for (const [text, warning] of [
    ["acme/large ceil:x\n", "pool.txt:1:"],
    ["", "has no slots"],
  ]) {
    writeFileSync(file, text);
    await vi.waitFor(() => {
      expect(pool()).toBe(good);
      expect(warn).toHaveBeenLastCalledWith(expect.stringContaining(warning));
    }, PATIENTLY);
  }
  expect(warn).toHaveBeenCalledTimes(2);
});
