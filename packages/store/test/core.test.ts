import { existsSync, statSync } from "node:fs";
import { sql } from "kysely";
import { expect, it, onTestFinished } from "vitest";
import { connect } from "../src/core/connect.ts";
import { upgradedPart } from "../src/core/stand-in.ts";
import { onBothDatabases } from "./both-databases.ts";

const table = (name, table) => ({
  name,
  up: (db, columns) =>
    db.schema
      .createTable(table)
      .addColumn("id", columns.id)
      .addColumn("amount", "double precision")
      .addColumn("at", "bigint")
      .addColumn("note", "text")
      .addColumn("body", columns.bytes)
      .execute(),
});
const first = table("001-first", "first");
const second = table("002-second", "second");

onBothDatabases("the core", ({ open, options }) => {
  async function connectWith(migrations, extra = {}) {
    const db = await connect({ ...options(), ...extra }, migrations);
    onTestFinished(() => db.close());
    return db;
  }
  const rows = (db, name = "first") => db.query.selectFrom(name).selectAll().execute();

  it("keeps the state folder to its owner", async () => {
    await open();
    expect(statSync(options().stateDir).mode & 0o777).toBe(0o700);
  });

  it("gives back numbers as numbers, and text with a NUL in it", async () => {
    const db = await connectWith([first]);
    const row = { amount: 0.1, at: 1_800_000_000_000, note: "a\0b" };
    await db.query.insertInto("first").values(row).execute();
    expect(await rows(db)).toEqual([{ ...row, id: 1, note: "a\uFFFDb", body: null }]);
    const totals = await sql`select count(*) as n, sum(at) as total from "first"`.execute(db.query);
    expect(totals.rows).toEqual([{ n: 1, total: row.at }]);
  });

  it("migrates once when several start together", async () => {
    const all = await Promise.all([1, 2, 3, 4].map(() => connectWith([first, second])));
    expect(await rows(all[0], "nightloom_migrations")).toHaveLength(2);
  });

  it("applies a migration that arrives after one with a higher number", async () => {
    await connectWith([second]);
    expect(await rows(await connectWith([first, second]))).toEqual([]);
  });

  it("applies nothing when one migration fails", async () => {
    await expect(connectWith([first, table("002-again", "first")])).rejects.toThrow("already exists");
    expect(await (await connectWith([])).hasTable("first")).toBe(false);
  });

  it("refuses a newer schema, and applies nothing to it", async () => {
    const newer = await connectWith([second]);
    await expect(connectWith([first])).rejects.toThrow(/newer Nightloom.*002-second.*Upgrade/);
    await expect(connectWith([first], { readOnly: true })).rejects.toMatchObject({ fault: "schema" });
    expect(await newer.hasTable("first")).toBe(false);
  });

  it("loses no update between transactions on different connections", async () => {
    const all = [await connectWith([first]), await connectWith([first])];
    await all[0].query.insertInto("first").values({ amount: 0 }).execute();
    const addOne = (db) =>
      db.transaction("counter", async (tx) => {
        const { amount } = await tx.selectFrom("first").select("amount").executeTakeFirstOrThrow();
        await new Promise(setImmediate);
        await tx
          .updateTable("first")
          .set({ amount: amount + 1 })
          .execute();
      });
    await Promise.all(Array.from({ length: 40 }, (_, index) => addOne(all[index % 2])));
    expect(await rows(all[0])).toMatchObject([{ amount: 40 }]);
  });

  it("rolls back a transaction that throws", async () => {
    const db = await connectWith([first]);
    const failing = db.transaction("any", async (tx) => {
      await tx.insertInto("first").values({ amount: 1 }).execute();
      throw new Error("changed my mind");
    });
    await expect(failing).rejects.toThrow("changed my mind");
    expect(await rows(db)).toEqual([]);
  });

  it("tells the real time, or an injected clock's", async () => {
    const times = async (db) => [
      await db.now(),
      await db.transaction("any", async (_, now) => now),
      (await sql`select ${db.nowSql()} as now`.execute(db.query)).rows[0].now,
    ];
    expect(await times(await connectWith([], { clock: () => 42 }))).toEqual([42, 42, 42]);
    for (const time of await times(await connectWith([]))) {
      expect(Math.abs(time - Date.now())).toBeLessThan(60_000);
    }
  });

  it("reads a store that does not exist yet as empty, and creates nothing", async () => {
    const db = await connectWith([first], { readOnly: true });
    expect(await rows(db)).toEqual([]);
    await expect(db.query.insertInto("first").values({ amount: 1 }).execute()).rejects.toThrow();
    expect(existsSync(options().stateDir)).toBe(false);
    expect(await (await connectWith([])).hasTable("first")).toBe(false);
  });

  it("lets a reader see what is written, but not write or upgrade", async () => {
    const writer = await connectWith([first]);
    const reader = await connectWith([first], { readOnly: true });
    await writer.query.insertInto("first").values({ amount: 1 }).execute();
    await expect(reader.query.deleteFrom("first").execute()).rejects.toThrow(/read.?only/);
    expect(await rows(reader)).toHaveLength(1);
  });

  it("reads an older store as upgraded, and leaves it as it is", async () => {
    const writer = await connectWith([first]);
    await writer.query.insertInto("first").values({ amount: 1 }).execute();
    const opened = await connectWith([first, second], { readOnly: true });
    const reader = opened.pending ? await upgradedPart(opened, [first, second]) : opened;
    expect(await rows(reader)).toMatchObject([{ amount: 1 }]);
    expect(await rows(reader, "nightloom_migrations")).toHaveLength(2);
    await expect(reader.query.deleteFrom("first").execute()).rejects.toThrow(/read.?only/);
    expect(await rows(writer, "nightloom_migrations")).toHaveLength(1);
  });
});
