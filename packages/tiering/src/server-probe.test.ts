import { expect, it, vi } from "vitest";
import { createServerProbe } from "./server-probe.ts";

it("drops what a server does not serve, asks once, and asks again when the answer has expired", async () => {
  let time = 0;
  const list = vi.fn().mockResolvedValueOnce(["a:latest"]).mockResolvedValueOnce(["b:8b"]);
  const serves = createServerProbe({ list, now: () => time });
  expect(await Promise.all([serves("local", "a"), serves("local", "b:8b")])).toEqual([true, false]);
  time = 60_000;
  expect(await serves("local", "b:8b")).toBe(true);
  expect(list).toHaveBeenCalledTimes(2);
});

it.each([
  ["fails", () => Promise.reject(new Error("refused"))],
  ["never answers", () => new Promise<never>(() => {})],
])("drops nothing when the server %s, and tells of it", async (_, list) => {
  const onFailure = vi.fn();
  expect(await createServerProbe({ list, onFailure, timeoutMs: 1 })("local", "a")).toBe(true);
  expect(onFailure).toHaveBeenCalledExactlyOnceWith("local", expect.any(Error));
});
