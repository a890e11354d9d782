// For an agent that cannot be told to ignore a repository's own settings, they are out of the working copy
// while it starts.
import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Layout } from "../copy/layout.ts";

/** Takes files and folders from the top of the working copy. */
export function setAside({ work, aside }: Layout, names: string[]): void {
  for (const name of names) {
    if (!lstatSync(join(work, name), { throwIfNoEntry: false })) continue;
    mkdirSync(aside, { recursive: true });
    renameSync(join(work, name), join(aside, name));
  }
}

export function namesSetAside({ aside }: Layout): string[] {
  return existsSync(aside) ? readdirSync(aside) : [];
}

export function putBack(layout: Layout): void {
  for (const name of namesSetAside(layout)) {
    rmSync(join(layout.work, name), { recursive: true, force: true });
    renameSync(join(layout.aside, name), join(layout.work, name));
  }
}
