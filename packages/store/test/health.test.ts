import { afterFailure, afterSuccess, leaseTrial } from "@nightloom/pool-core";
import { expect, it } from "vitest";
import { onBothDatabases } from "./both-databases.ts";

const slot = { model: "acme/large", weight: 1, ceiling: 1, fallback: false };
const fail = (now: number) =>
  afterFailure(slot, { kind: "server", retryAfterMs: null }, { startedAt: now, now });

onBothDatabases("health", ({ open }) => {
  it("shows one process what another recorded, and forgets a slot that recovered", async () => {
    const [one, two] = [await open(), await open()];
    await one.health.change(fail(1000));
    const health = await two.health.read();
    expect(health.get("slot:acme/large")?.cooldown).toMatchObject({ strikes: 1, until: 61_000 });
    await two.health.change(afterSuccess(slot, health, { startedAt: 61_000 }));
    expect(await one.health.read()).toEqual(new Map());
  });

  it("loses no change that two processes make at once", async () => {
    const stores = [await open(), await open()];
    const count = {
      key: "slot:a/b",
      apply: ({ cooldown }: { cooldown?: { strikes: number } }) => ({
        cooldown: { kind: "server" as const, since: 0, until: 0, strikes: (cooldown?.strikes ?? 0) + 1 },
      }),
    };
    await Promise.all(
      stores.flatMap((store) => Array.from({ length: 10 }, () => store.health.change([count]))),
    );
    expect((await stores[0]?.health.read())?.get("slot:a/b")?.cooldown?.strikes).toBe(20);
  });

  it("gives a slot's trial to one process", async () => {
    const stores = [await open(), await open()];
    await stores[0]?.health.change(fail(0));
    const won = await Promise.all(
      stores.map(async (store) => {
        const lease = leaseTrial(["slot:acme/large"], 60_000);
        await store.health.change(lease.changes);
        return lease.won();
      }),
    );
    expect(won.toSorted()).toEqual([false, true]);
  });

  it("keeps the latest speed of each model, and the log of refreshes", async () => {
    const { health } = await open();
    await health.saveSpeeds(new Map([["a/b", 900]]));
    await health.saveSpeeds(new Map([["a/b", 300]]));
    expect(await health.speeds()).toEqual(new Map([["a/b", 300]]));

    const log = { scannedAt: null, checkedAt: 1_800_000_000_000, recheck: true };
    const seen: unknown[] = [];
    for (const next of [log, undefined, undefined]) {
      await health.updateRefreshLog((last) => {
        seen.push(last);
        return next;
      });
    }
    expect(seen).toEqual([undefined, log, log]);
  });
});
