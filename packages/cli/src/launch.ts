// Runs on whatever Node the user has, so it uses nothing newer than Node 18.
import { fileURLToPath } from "node:url";

const OLDEST = { major: 22, minor: 19 };
const NEWER = "node@24.21.0";

/** Starts a bin's built entry: here on a Node that is new enough, and otherwise under a newer one from npm. */
export async function launch(entry: URL): Promise<void> {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < OLDEST.major || (major === OLDEST.major && minor < OLDEST.minor)) return relaunch(entry);
  await import(entry.href);
}

async function relaunch(entry: URL): Promise<void> {
  const { spawn } = await import("node:child_process");
  const needs = `Nightloom needs Node ${OLDEST.major}.${OLDEST.minor} or later, and this is ${process.version}`;
  const node = await findNewerNode(entry, needs);
  if (!node) {
    console.error(`error: ${needs}. Install a newer Node from https://nodejs.org and try again.`);
    process.exit(2);
  }

  const child = spawn(node, [fileURLToPath(entry), ...process.argv.slice(2)], { stdio: "inherit" });
  // A terminal sends Ctrl-C to both processes; passing it on would make it count twice.
  process.on("SIGINT", () => process.stderr.isTTY || child.kill("SIGINT"));
  process.on("SIGTERM", () => child.kill("SIGTERM"));
  const { constants } = await import("node:os");
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal ?? "SIGKILL"]));
}

async function findNewerNode(entry: URL, needs: string): Promise<string | undefined> {
  const { createRequire } = await import("node:module");
  const { existsSync } = await import("node:fs");
  const { spawnSync } = await import("node:child_process");
  const installed = (createRequire(entry).resolve.paths("node") ?? [])
    .map((folder) => `${folder}/node/bin/node`)
    .find((path) => existsSync(path) && !process.execPath.startsWith(path));
  if (installed) return installed;

  console.error(`${needs}; starting ${NEWER} from npm instead.`);
  const found = spawnSync("npx", ["-y", "-p", NEWER, "node", "-p", "process.execPath"], { encoding: "utf8" });
  const path = found.status === 0 ? found.stdout.trim() : undefined;
  return path === process.execPath ? undefined : path;
}
