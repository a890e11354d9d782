// Which files an agent wrote, whether or not git sees them. A file's change time cannot be set back.
import { execFile } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { type Env, fields } from "@nightloom/git";
import type { Layout } from "./layout.ts";
import { LISTING_TIMEOUT_MS, withGrace } from "./time-limits.ts";

const MAX_OUTPUT = 64 * 1024 * 1024;

export function markTurnStart(layout: Layout): void {
  writeFileSync(layout.turnStart, "\n");
}

/** Lists the files written since the turn began. It removes new named pipes, which would make git wait. */
export async function findWritten(
  layout: Layout,
  host: Env,
  signal: AbortSignal | undefined,
): Promise<string[]> {
  const since = existsSync(layout.turnStart) ? layout.turnStart : layout.record;
  const removePipes = ["-type", "p", "-exec", "rm", "-f", "{}", "+"];
  const printFiles = ["!", "-type", "d", "-print0"];
  const args = [
    ".",
    "-name",
    ".git",
    "-prune",
    "-o",
    "-cnewer",
    since,
    "(",
    ...removePipes,
    "-o",
    ...printFiles,
    ")",
  ];
  const env = { PATH: `${host.PATH}:/usr/bin:/bin` };
  const options = { cwd: layout.work, env, timeout: LISTING_TIMEOUT_MS, maxBuffer: MAX_OUTPUT };

  const run = (signal: AbortSignal) =>
    new Promise<string>((resolve, reject) => {
      execFile("find", args, { ...options, signal }, (error, out) => {
        // 1 means a folder that cannot be read, and the checks cannot read it either.
        if (!error || error.code === 1) resolve(out);
        else reject(new Error(`The agent's files could not be listed: ${error.signal ?? error.code}`));
      });
    });
  return fields(await withGrace(signal, run)).map((path) => path.slice("./".length));
}
