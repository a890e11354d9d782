import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { scratchFolder } from "@nightloom/testkit";
import { sql } from "kysely";
import { expect, it, onTestFinished } from "vitest";
import { connect } from "../src/core/connect.ts";
import { connectSqlite } from "../src/core/connect-sqlite.ts";
import { diagnoseStore, openStore } from "../src/index.ts";

async function scratchStore(options = {}) {
  const stateDir = scratchFolder();
  const notes = { name: "001-notes", up: (db) => sql`create table notes (text text)`.execute(db) };
  const db = await connect({ stateDir, ...options }, [notes]);
  onTestFinished(() => db.close());
  const write = (text) => db.transaction("notes", (tx) => tx.insertInto("notes").values({ text }).execute());
  const other = () => new DatabaseSync(join(stateDir, "store.db"));
  return { db, write, other };
}

async function closedStore() {
  const stateDir = scratchFolder();
  await (await openStore({ stateDir })).close();
  return { stateDir, file: join(stateDir, "store.db") };
}

it("waits for another writer without blocking the process", async () => {
  const { write, other } = await scratchStore();
  const rival = other();
  rival.exec("begin immediate");
  setTimeout(() => rival.close(), 20);
  expect(await write("later")).toHaveLength(1);
});

it("names a file that stays locked, and works again once it is free", async () => {
  const { write, other } = await scratchStore({ busyTimeoutMs: 30 });
  const rival = other();
  rival.exec("begin immediate");
  await expect(write("now")).rejects.toMatchObject({
    fault: "locked",
    message: expect.stringContaining("store.db is locked"),
  });
  rival.close();
  expect(await write("later")).toHaveLength(1);
});

it("names a full disk, and works again once there is room", async () => {
  const { db, write } = await scratchStore();
  await sql`pragma max_page_count = 10`.execute(db.query);
  await expect(write("x".repeat(100_000))).rejects.toMatchObject({
    fault: "full",
    message: expect.stringContaining("Free some space"),
  });
  await sql`pragma max_page_count = 1000`.execute(db.query);
  expect(await write("x".repeat(100_000))).toHaveLength(1);
});

it.each([false, true])("names a file that is no database, and leaves it (readOnly: %s)", async (readOnly) => {
  const { stateDir, file } = await closedStore();
  writeFileSync(file, "garbage ".repeat(100));
  await expect(openStore({ stateDir, readOnly })).rejects.toThrow(/store\.db is damaged.*Restore/);
  expect(readFileSync(file, "utf8")).toBe("garbage ".repeat(100));
});

it("diagnoses damage deep in the file", async () => {
  const { stateDir, file } = await closedStore();
  const bytes = readFileSync(file);
  writeFileSync(file, bytes.fill(0xff, bytes.length - 4096));
  const [, database] = await diagnoseStore({ stateDir });
  expect(database).toMatchObject({ status: "fail", detail: expect.stringContaining("is damaged") });
});

it("names a state folder that is a file", async () => {
  const stateDir = (await closedStore()).file;
  await expect(openStore({ stateDir })).rejects.toMatchObject({ badInput: true });
  expect((await diagnoseStore({ stateDir }))[0]).toMatchObject({
    status: "fail",
    remedy: expect.stringContaining("stateDir"),
  });
});

it("leaves the folder as it was after reading and diagnosing", async () => {
  const { stateDir, file } = await closedStore();
  const before = readFileSync(file);
  await (await openStore({ stateDir, readOnly: true })).close();
  for (const place of [stateDir, join(stateDir, "not/yet")]) {
    expect(await diagnoseStore({ stateDir: place })).toMatchObject([{ status: "ok" }, { status: "ok" }]);
  }
  expect(readdirSync(stateDir)).toEqual(["store.db"]);
  expect(readFileSync(file).equals(before)).toBe(true);
});

it("flushes each commit to the disk", async () => {
  const db = await connectSqlite(join(scratchFolder(), "store.db"), {});
  for (const _ of [1, 2]) await db.transaction("spend", async () => {});
  const { rows } = await sql`select * from pragma_synchronous, pragma_fullfsync`.execute(db.query);
  await db.close();
  expect(rows).toEqual([{ synchronous: 2, fullfsync: 1 }]);
});
