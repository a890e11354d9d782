// `pnpm snapshots:state` plays a small night, and keeps its state folder as text in test/snapshots/state/VERSION.
// A folder that was kept for a released version is never recorded again: users have such folders.
import { globSync, readFileSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { ASK_MODEL, councilReply, createNight, ROOT, writeFiles } from "@nightloom/testkit";

/** Repositories and working copies are git's format, not ours. */
const NOT_KEPT = /(^|\/)(mirrors|copy|locks)\/|\.git\/|\.lock$|-(wal|shm)$/;

function dump(file: string): string {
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

await using night = await createNight({
  issues: {
    1: { title: "Add a greeting", body: "File lane: `greeting.txt`" },
    2: { title: "Paint it", body: "File lane: `paint.txt`" },
  },
  agent: `if [ $NIGHTLOOM_ISSUE = 1 ]; then ${ASK_MODEL} >/dev/null; echo hello > greeting.txt; else echo "NEEDS ANSWER: Which colour?"; fi`,
  reply: ({ prompt }) => councilReply(prompt) ?? "Hello.",
  repo: { chain: "build-test-review" },
  config: { tracing: { jsonl: false } },
});
await night.conductor("run", "--drain");
await night.pool("bench", "acme/omega", "--for", "2d");

const files: Record<string, string> = {};
for (const path of globSync("**", { cwd: night.stateDir })) {
  const file = join(night.stateDir, path);
  if (NOT_KEPT.test(path) || !statSync(file).isFile()) continue;
  const [name, text] = path.endsWith(".db")
    ? [`${path}.sql`, dump(file)]
    : [path, readFileSync(file, "utf8")];
  files[name] = text
    .replaceAll(night.folder, "/example")
    .replaceAll(night.shared, "/shared")
    .replaceAll(hostname(), "example");
}

const { version } = JSON.parse(readFileSync(join(ROOT, "packages/store/package.json"), "utf8"));
const kept = join(ROOT, "test/snapshots/state", version);
rmSync(kept, { recursive: true, force: true });
writeFiles(kept, files);
console.log(`Recorded ${Object.keys(files).length} files in ${kept}.`);
