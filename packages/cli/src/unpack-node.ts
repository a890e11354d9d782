// Runs on a Node that is too old, so it uses nothing newer than Node 18.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";

const NOT_WRITABLE = ["EACCES", "EPERM", "EROFS"];

function unpack(packed: string, program: string): string {
  if (existsSync(program)) return program;
  mkdirSync(dirname(program), { recursive: true });
  // Another bin may be doing the same, and neither may start half a file.
  const draft = `${program}.${process.pid}`;
  writeFileSync(draft, "", { mode: 0o755 });
  writeFileSync(draft, gunzipSync(readFileSync(packed)));
  renameSync(draft, program);
  return program;
}

/**
 * An install from git brings its Node as `node.gz`. The first start unpacks it beside itself or, where the
 * user may not write, in the user's cache. Gives the program's path.
 */
export function unpackedNode(program: string, version: string): string {
  const packed = `${program}.gz`;
  if (!existsSync(packed)) return program;
  try {
    return unpack(packed, program);
  } catch (error) {
    if (!NOT_WRITABLE.includes(`${(error as NodeJS.ErrnoException).code}`)) throw error;
    const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
    return unpack(packed, join(cache, "nightloom", version, "bin/node"));
  }
}
