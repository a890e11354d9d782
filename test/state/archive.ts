// A night's whole folder and database as one JSON file: repositories, working copies and all.
import { isUtf8 } from "node:buffer";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join, relative } from "node:path";
import { DatabaseSync } from "node:sqlite";

/** By path: a file's text, its bytes, or `null` for an empty folder. A database is kept as SQL. */
export type Archive = Record<string, string | { base64: string } | null>;

type Places = { folder: string; shared: string };

/** Settings are the test's own. The rest is made again when it is needed, or has a test of its own. */
const NOT_KEPT =
  /^(nightloom\.yaml|pool\.txt)$|\/hooks\/|\.lock$|\.holder\.json$|-(wal|shm)$|trace\.db$|report\.(html|md)$/;

function dumpSqlite(file: string): string {
  using db = new DatabaseSync(file);
  const parts = db.prepare("SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'").all();
  const rows = (table: unknown): unknown[] => {
    const columns = db.prepare("SELECT name FROM pragma_table_info(?)").all(String(table));
    const values = columns.map(({ name }) => `quote("${name}")`).join(" || ', ' || ");
    const insert = `SELECT 'INSERT INTO "${table}" VALUES (' || ${values} || ')' AS line FROM "${table}"`;
    return db
      .prepare(insert)
      .all()
      .map(({ line }) => line);
  };
  const pragmas = ["user_version", "application_id"].map(
    (name) => `PRAGMA ${name} = ${db.prepare(`PRAGMA ${name}`).get()?.[name]}`,
  );
  const statements = parts.flatMap(({ type, name, sql }) => [sql, ...(type === "table" ? rows(name) : [])]);
  return [...pragmas, ...statements].map((statement) => `${statement};\n`).join("");
}

/** Text with nothing of the machine that recorded it. */
export function anonymous(text: string, { folder, shared }: Places): string {
  return text.replaceAll(folder, "/NIGHT").replaceAll(shared, "/SHARED").replaceAll(hostname(), "HOSTNAME");
}

/** Recorded text as it would have been on this machine. */
export function localised(text: string, { folder, shared }: Places): string {
  return text.replaceAll("/NIGHT", folder).replaceAll("/SHARED", shared).replaceAll("HOSTNAME", hostname());
}

export function pack(places: Places): Archive {
  const archive: Archive = {};
  for (const entry of readdirSync(places.folder, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    const path = relative(places.folder, file);
    if (NOT_KEPT.test(path)) continue;
    if (entry.isDirectory() && readdirSync(file).length === 0) archive[path] = null;
    if (!entry.isFile()) continue;
    const bytes = path.endsWith(".db") ? Buffer.from(dumpSqlite(file)) : readFileSync(file);
    archive[path] = isUtf8(bytes)
      ? anonymous(bytes.toString(), places)
      : { base64: bytes.toString("base64") };
  }
  return archive;
}

export function unpack(archive: Archive, places: Places): void {
  for (const [path, content] of Object.entries(archive)) {
    const file = join(places.folder, path);
    mkdirSync(content === null ? file : dirname(file), { recursive: true });
    if (content === null) continue;
    if (typeof content !== "string") writeFileSync(file, content.base64, "base64");
    else if (!path.endsWith(".db")) writeFileSync(file, localised(content, places));
    else {
      using db = new DatabaseSync(file);
      db.exec(`BEGIN; ${localised(content, places)} COMMIT;`);
    }
  }
}
