import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Makes an empty folder. Under vitest it lies in the test file's scratch HOME, and goes with it. */
export function scratchFolder(): string {
  const parent = process.env.VITEST && process.env.HOME ? process.env.HOME : tmpdir();
  return realpathSync(mkdtempSync(join(parent, "nightloom-")));
}

/** Writes files, given by path and text, below a folder. Returns the folder. */
export function writeFiles(folder: string, files: Record<string, string>): string {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** An environment with nothing of the user's in it but PATH. */
export function scrubbedEnv(home: string, extra: Record<string, string> = {}): Record<string, string> {
  const { PATH = "", VITEST, NODE_COMPILE_CACHE } = process.env;
  // The tests' own, from scripts/test-setup.ts.
  const cache: Record<string, string> = VITEST && NODE_COMPILE_CACHE ? { NODE_COMPILE_CACHE } : {};
  return { PATH, HOME: home, LANG: "C.UTF-8", GIT_CONFIG_NOSYSTEM: "1", ...cache, ...extra };
}
