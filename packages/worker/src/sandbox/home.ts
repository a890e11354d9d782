import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { DEFAULT_AUTHOR } from "../git/commit.ts";
import { isWithin } from "../process/paths.ts";

const GIT_SETTINGS = `[user]\n\tname = ${DEFAULT_AUTHOR.name}\n\temail = ${DEFAULT_AUTHOR.email}\n`;

type Contents = { usersHome: string | undefined; mounts: string[]; files: Record<string, string> };

/** Makes the scratch home, once: later its contents are the commands' own, and not safe to write through. */
export function makeHome(home: string, { usersHome, mounts, files }: Contents): void {
  if (existsSync(home)) return;
  const draft = `${home}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft);
  const linked: string[] = [];
  /** Nothing for a path at or below a link, which leads to the user's own files. */
  const placeFor = (path: string): string | undefined => {
    const place = join(draft, path);
    if (linked.some((link) => isWithin(place, link))) return undefined;
    mkdirSync(dirname(place), { recursive: true });
    return place;
  };

  // A mounted ~/.npmrc is of use only where npm looks for it.
  for (const path of mounts.toSorted()) {
    const link = usersHome && path.startsWith(`${usersHome}/`) && placeFor(relative(usersHome, path));
    if (!link) continue;
    symlinkSync(path, link);
    linked.push(link);
  }
  for (const [path, text] of Object.entries({ ".gitconfig": GIT_SETTINGS, ...files })) {
    const file = placeFor(path);
    if (file) writeFileSync(file, text);
  }
  renameSync(draft, home);
}
