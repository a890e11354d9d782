import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import pg from "pg";
import { freePort } from "./free-port.ts";
import { madeOnce } from "./made-once.ts";
import { peer } from "./peers.ts";
import { scrubbedEnv } from "./scratch.ts";
import { unprivilegedUser } from "./unprivileged-user.ts";

const USER = "nightloom";
const PASSWORD = "scratch-password";

/** A PostgreSQL server of a test's own, on loopback. */
export type Postgres = {
  /** Makes an empty database, and returns its URL. */
  createDatabase(): Promise<string>;
  /** Runs SQL as the superuser, in the database that `url` names. */
  query(text: string, url?: string): Promise<Record<string, unknown>[]>;
  /** Shuts the server down and keeps its data. */
  stop(): Promise<void>;
  /** Starts it again, on the same port. */
  start(): Promise<void>;
  /** Stops it and deletes its data. */
  close(): Promise<void>;
};

/** Starts PostgreSQL in a scratch folder, on a free port. */
export async function startPostgres(): Promise<Postgres> {
  const bin = dirname(realpathSync(peer("postgres").path));
  // Not in the scratch HOME, which the server's user may be unable to enter.
  const folder = mkdtempSync(join(tmpdir(), "nightloom-postgres-"));
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const how = { ...user, cwd: folder, env: scrubbedEnv(folder) };

  await madeOnce(join(folder, "data"), join(bin, "initdb"), () => {
    writeFileSync(join(folder, "password"), PASSWORD, { mode: 0o644 });
    // Checking the default kind of password takes longer than all else that a connection does.
    const login = ["-U", USER, "--pwfile=password", "--auth=md5"];
    const args = ["-D", "data", ...login, "--no-sync", "-E", "UTF8", "--wal-segsize=1"];
    return execa(join(bin, "initdb"), args, { ...how, extendEnv: false });
  });

  const port = await freePort();
  const urlOf = (name: string) => `postgres://${USER}:${PASSWORD}@127.0.0.1:${port}/${name}`;
  const settings = [
    "-D",
    "data",
    "-h",
    "127.0.0.1",
    "-p",
    String(port),
    "-k",
    "",
    "-F",
    "-B",
    "32MB",
    "--full_page_writes=off",
  ];
  let server: ChildProcess | undefined;
  let databases = 0;
  const abandon = () => server?.kill("SIGQUIT");
  process.once("exit", abandon);

  const postgres: Postgres = {
    async createDatabase() {
      const name = `test_${++databases}`;
      await postgres.query(`create database ${name}`);
      return urlOf(name);
    },
    async query(text, url = urlOf("postgres")) {
      const client = new pg.Client(url);
      await client.connect();
      return (await client.query(text).finally(() => client.end())).rows;
    },
    async start() {
      server = spawn(join(bin, "postgres"), settings, { ...how, stdio: ["ignore", "ignore", "pipe"] });
      await untilReady(server);
    },
    stop: () => end(server, "SIGINT"),
    async close() {
      await end(server, "SIGQUIT");
      process.off("exit", abandon);
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await postgres.start();
  return postgres;
}

function untilReady(server: ChildProcess): Promise<void> {
  return new Promise((resolve, reject) => {
    let log = "";
    server.stderr?.on("data", (chunk) => {
      log = log.slice(-2000) + chunk;
      if (log.includes("ready to accept connections")) resolve();
    });
    server.once("error", reject).once("close", () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
  });
}

async function end(server: ChildProcess | undefined, signal: NodeJS.Signals): Promise<void> {
  if (server?.kill(signal)) await once(server, "exit");
}
