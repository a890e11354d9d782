import { writeFileSync } from "node:fs";
import { benchSlot } from "@nightloom/pool-core";
import { expect, it, vi } from "vitest";
import { keepPoolFresh, keepRechecking, refreshIfDue, refreshPool } from "../src/index.ts";
import { provider, setUp } from "./set-up.ts";

const MINUTE = 60_000;

it("scans every 6 hours, once for all who share the store", async () => {
  const a = await provider({ models: ["x"] });
  const { setting, time } = await setUp("a/x\n", { a });
  await Promise.all([refreshIfDue(setting), refreshIfDue(setting)]);
  time.ahead = 355 * MINUTE;
  expect([await refreshIfDue(setting), a.requests.length]).toEqual([undefined, 1]);
  time.ahead = 360 * MINUTE;
  expect((await refreshIfDue(setting))?.kind).toBe("unchanged");
});

it("rechecks a failing member within 5 minutes, with no new scan, until it answers", async () => {
  const a = await provider();
  const { setting, time, state } = await setUp("a/bad\na/good\n", { a });
  a.replies.bad = { status: 500 };
  await refreshPool(setting);
  expect(await refreshIfDue(setting)).toBeUndefined();

  time.ahead += 4 * MINUTE;
  await refreshIfDue(setting);
  expect(a.probed()).toEqual(["bad", "bad", "good"]);

  delete a.replies.bad;
  time.ahead += 4 * MINUTE;
  await refreshIfDue(setting);
  time.ahead += 4 * MINUTE;
  expect([(await state("a/bad")).state, await refreshIfDue(setting)]).toEqual(["ready", undefined]);
});

it("makes no recheck after a refresh that asked for none", async () => {
  const { setting, time } = await setUp("a/x\n", { a: await provider({ reply: () => ({ status: 500 }) }) });
  await refreshPool(setting, { recheck: false });
  time.ahead = 10 * MINUTE;
  expect(await refreshIfDue(setting)).toBeUndefined();
});

it("has a server probe only the benched slots again, until they answer, and leaves the file alone", async () => {
  const a = await provider({ models: ["bad", "good", "mine"] });
  const { setting, store, time, state, read } = await setUp("a/bad\na/good\na/mine\n", { a });
  a.replies.bad = { status: 500 };
  await refreshPool(setting);
  await store.health.change(benchSlot({ model: "a/mine" }, { reason: "", since: 0, until: 9e12 }));
  const [before, stop, onBack, onError] = [read(), new AbortController(), vi.fn(), vi.fn()];
  const running = keepRechecking(setting, { signal: stop.signal, onBack, onError, tickMs: 5 });

  const { since } = (await store.health.read()).get("slot:a/bad").bench;
  time.ahead = 4 * MINUTE;
  const benchedAt = async () => (await store.health.read()).get("slot:a/bad").bench.since;
  await vi.waitFor(async () => expect(await benchedAt()).toBeGreaterThan(since), 60_000);
  delete a.replies.bad;
  time.ahead = 8 * MINUTE;
  await vi.waitFor(() => expect(onBack).toHaveBeenCalledWith("a/bad"), 60_000);
  stop.abort();
  await running;
  expect(a.probed()).toEqual(["bad", "bad", "bad", "good", "mine"]);
  expect([(await state("a/bad")).state, read(), onError.mock.calls]).toEqual(["ready", before, []]);
});

it("tells of a broken pool once, goes on when it is mended, and ends at the signal", async () => {
  const { setting, config } = await setUp("oops\n", { a: await provider() });
  const [stop, onReport, onError] = [new AbortController(), vi.fn(), vi.fn()];
  const running = keepPoolFresh(setting, { signal: stop.signal, onReport, onError, tickMs: 5 });
  await vi.waitFor(() => expect(onError).toHaveBeenCalled(), 60_000);
  writeFileSync(config.pool, "a/x\n");
  await vi.waitFor(() => expect(onReport).toHaveBeenCalled(), 60_000);
  stop.abort();
  await running;
  expect(onError.mock.calls).toEqual([
    [expect.objectContaining({ message: expect.stringContaining("pool.txt:1:") })],
  ]);
});
