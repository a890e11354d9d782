import { existsSync, readFileSync, statfsSync } from "node:fs";

const FOLDER = "/dev/shm";
const ROOM = 8e9;

/** A run flushes to disk some thirty times, so the tests' files go in memory where there is room for them. */
export function scratchInMemory(): string | undefined {
  const mounts = existsSync("/proc/mounts") ? readFileSync("/proc/mounts", "utf8").split("\n") : [];
  const mount = mounts.findLast((line) => line.split(" ")[1] === FOLDER);
  if (!mount || mount.includes("noexec")) return undefined;
  const { bavail, bsize } = statfsSync(FOLDER);
  return bavail * bsize > ROOM ? FOLDER : undefined;
}
