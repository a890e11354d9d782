import { existsSync, globSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The checkout's top folder. */
export const ROOT: string = join(import.meta.dirname, "../../..");

const PEERS = process.env.NIGHTLOOM_PEERS ?? join(ROOT, ".peers");

/** `pnpm test` leaves out the tests of servers, browsers, other agents and outside data. These are quick enough. */
const IS_QUICK = process.env.NIGHTLOOM_TESTS === "quick";
const SMALL_TOOLS = ["bwrap", "git-lfs", "systemd-analyze"];
// scripts/count-reporter.ts knows the words "for test:all" and "left out".
const forAll = (name: string): Peer => ({ path: name, absent: true, note: `(for test:all: ${name})` });

const onPath = (name: string): string[] =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
const system = (paths: string[]) => ({ part: "system", paths });
const conda = (name: string) => ({ part: "conda", paths: [join(PEERS, "conda/bin", name)] });
// Agents come only from here, never from PATH, where a user's own logged-in copy may be.
const npm = (path: string) => ({ part: "npm", paths: [join(PEERS, "npm/node_modules", path)] });
const release = (path: string) => ({ part: "release", paths: [join(PEERS, "release/node_modules", path)] });

const PLACES = {
  bwrap: system(onPath("bwrap")),
  chromium: system([...onPath("chromium-headless-shell"), ...onPath("chromium")]),
  "git-lfs": system(onPath("git-lfs")),
  postgres: system([...globSync("/usr/lib/postgresql/*/bin/postgres"), ...onPath("postgres")]),
  "systemd-analyze": system(onPath("systemd-analyze")),
  actionlint: conda("actionlint"),
  gitea: conda("gitea"),
  "llama-server": conda("llama-server"),
  "otel-tui": conda("otel-tui"),
  claude: npm(".bin/claude"),
  codex: npm(".bin/codex"),
  copilot: npm(".bin/copilot"),
  opencode: npm(".bin/opencode"),
  qwen: npm(".bin/qwen"),
  emulate: npm("emulate"),
  "github-openapi": npm("@octokit/openapi"),
  portkey: { part: "bench", paths: [join(PEERS, "bench/node_modules/@portkey-ai/gateway")] },
  "node-20": release("node/bin/node"),
  verdaccio: release("verdaccio/bin/verdaccio"),
};

/** A real program that a test needs. Use as `describe.skipIf(p.absent)(`… ${p.note}`, …)`. */
export type Peer = { path: string; absent: boolean; note: string };

/** Finds a peer; when it is absent, `note` says how to get it, for the skipped test's name. */
export function peer(name: keyof typeof PLACES): Peer {
  if (IS_QUICK && !SMALL_TOOLS.includes(name)) return forAll(name);
  const { part, paths } = PLACES[name];
  const path = paths.find((candidate) => existsSync(candidate));
  return path
    ? { path, absent: false, note: `(real ${name})` }
    : { path: name, absent: true, note: `(needs ${name}: run scripts/install-peers.sh ${part})` };
}

/** Marks a test that needs nothing installed, and is too long for `pnpm test`. */
export function longTest(): Peer {
  return IS_QUICK ? forAll("long") : { path: "", absent: false, note: "(long)" };
}

/** Finds a replay data set, which is not part of the repository. With no ../shared, its tests are left out. */
export function dataSet(file: string): Peer {
  if (IS_QUICK) return forAll(file);
  const path = join(ROOT, "../shared/data", file);
  if (existsSync(path)) return { path, absent: false, note: `(${file})` };
  const why = existsSync(join(ROOT, "../shared")) ? "needs" : "left out: needs";
  return { path, absent: true, note: `(${why} ../shared/data/${file}: see docs/benchmarks.md)` };
}
