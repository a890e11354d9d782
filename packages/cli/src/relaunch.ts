// Runs on a Node that is too old, so it uses nothing newer than Node 18.
import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { isatty } from "node:tty";

const NEWER = "node@24.21.0";

/** Starts this bin again under a newer Node, and passes on its signals and its exit code. */
export function relaunch(entry: URL, oldest: string): void {
  const needs = `Nightloom needs Node ${oldest} or later, and this is ${process.version}`;
  const node = installedNode(entry) ?? nodeFromNpm(entry, needs);
  if (!node) {
    console.error(`error: ${needs}. Install a newer Node from https://nodejs.org and try again.`);
    process.exit(2);
  }

  const child = spawn(node, process.argv.slice(1), {
    stdio: ["inherit", "inherit", "inherit", "ipc"],
    env: { ...process.env, NIGHTLOOM_RELAUNCHED: "1" },
  });
  // A terminal sends Ctrl-C to both processes; passing it on would make it count twice.
  process.on("SIGINT", () => isatty(0) || isatty(2) || child.kill("SIGINT"));
  for (const signal of ["SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal ?? "SIGKILL"]));
}

/** The npm package `node`, if it is installed beside the bin and is newer than this one. */
function installedNode(entry: URL): string | undefined {
  return (createRequire(entry).resolve.paths("node") ?? [])
    .map((folder) => `${folder}/node/bin/node`)
    .find((path) => existsSync(path) && isNewer(path));
}

function nodeFromNpm(entry: URL, needs: string): string | undefined {
  console.error(`${needs}; starting ${NEWER} from npm instead.`);
  // Not in the current folder, whose .npmrc and node_modules may be those of a change under review.
  const args = ["--yes", "--prefer-offline", "--package", NEWER, "node", "-p", "process.execPath"];
  const { status, stdout } = spawnSync("npx", args, { cwd: new URL("..", entry), encoding: "utf8" });
  return status === 0 && isNewer(stdout.trim()) ? stdout.trim() : undefined;
}

function isNewer(node: string): boolean {
  const { status, stdout } = spawnSync(node, ["--version"], { encoding: "utf8" });
  return status === 0 && stdout.trim().localeCompare(process.version, "en", { numeric: true }) > 0;
}
