import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { type Diagnosis, messageOf } from "@nightloom/format";
import { sql } from "kysely";
import { checkRights } from "./core/check-rights.ts";
import { connectAsItIs, type StoreOptions } from "./core/connect.ts";
import type { Connection } from "./core/database.ts";
import { pendingMigrations } from "./core/migrate.ts";
import { damagedFile } from "./core/sqlite-errors.ts";
import { storeFile, unusableFolder } from "./core/state-folder.ts";
import { StoreError } from "./core/store-error.ts";
import { MIGRATIONS } from "./open-store.ts";

type StoreLocation = Pick<StoreOptions, "stateDir" | "database">;

/** Checks that a conductor could use the state folder and the database. It changes nothing. */
export async function diagnoseStore(place: StoreLocation): Promise<Diagnosis[]> {
  return [
    await diagnose("state folder", async () => checkFolder(place.stateDir)),
    await diagnose("database", () => checkDatabase(place)),
  ];
}

async function diagnose(name: string, check: () => Promise<string>): Promise<Diagnosis> {
  try {
    return { name, status: "ok", detail: await check() };
  } catch (error) {
    return error instanceof StoreError
      ? { name, status: "fail", detail: error.detail, remedy: error.remedy }
      : { name, status: "fail", detail: messageOf(error) };
  }
}

function checkFolder(stateDir: string): string {
  let nearest = stateDir;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    if (!statSync(nearest).isDirectory()) throw new Error(`${nearest} is a file`);
    accessSync(nearest, constants.W_OK | constants.X_OK);
  } catch (error) {
    throw unusableFolder(stateDir, error);
  }
  return nearest === stateDir ? stateDir : `${stateDir}, which the first run makes`;
}

async function checkDatabase(place: StoreLocation): Promise<string> {
  const connection = await connectAsItIs({ ...place, readOnly: true });
  if (!connection) return `SQLite in ${storeFile(place.stateDir)}, which the first run makes`;
  try {
    const newTables = (await pendingMigrations(connection, MIGRATIONS)).length > 0;
    await checkRights(connection, { newTables });
    if (connection.dialect === "sqlite") await checkIntegrity(connection);
    const where = `${connection.dialect === "sqlite" ? "SQLite in" : "PostgreSQL at"} ${connection.location}`;
    return newTables ? `${where}; the next run brings its tables up to date` : where;
  } finally {
    await connection.close();
  }
}

async function checkIntegrity({ query, location }: Connection): Promise<void> {
  const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(query);
  const verdict = String(rows[0]?.quick_check);
  if (verdict !== "ok") throw damagedFile(location, verdict.replaceAll("\n", " "));
}
