// Which of the machine's files a command sees: a list of what is allowed.
import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { userInfo } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Env } from "@nightloom/git";
import { isFile, isWithin, real } from "../../process/paths.ts";
import { type SandboxOptions, userMounts } from "../options.ts";
import { isShown, type Mount, planMounts } from "../plan-mounts.ts";
import { namedPrograms } from "./named-programs.ts";
import { systemPaths } from "./system-paths.ts";
import { programPaths, toolchainPaths } from "./toolchains.ts";

type Link = { path: string; target: string };

/** Mounts by their real paths, and the symbolic links that lead to them from hidden folders. */
export type View = { mounts: Mount[]; links: Link[] };

const SCRATCH = ["/tmp", "/var/tmp", "/dev/shm"];
const PERSONAL = ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"];
/** A folder on PATH may be a checkout, with its keys beside its scripts. */
const KEY_FILES = [".git", ".env", ".env.local", ".envrc"];

/** The view of each command of a run, whose own `folder` is hidden but for its `own` mounts. */
export function openView(
  options: SandboxOptions,
  host: Env,
  run: { folder: string; own: Mount[]; certificates: string[] },
): (commands: string[][], more: Mount[]) => View {
  const secret = existing([...options.hidden, run.folder]);
  const isSecret = (path: string) => secret.some((folder) => isWithin(real(path) ?? path, folder));
  const show = (paths: string[]): Mount[] =>
    [...new Set(paths)].filter((path) => existsSync(path) && !isSecret(path)).map(as("read"));

  const system = systemPaths();
  const tools = [...toolchainPaths(host, system), ...programPaths(process.execPath), ...run.certificates];
  const shown = resolveLinks(show([...system, ...tools]));
  const keyFiles = existing(tools).flatMap((folder) => KEY_FILES.map((name) => join(folder, name)));
  const personal = [...PERSONAL.flatMap((name) => host[name] || []), ...(options.checkouts ?? [])];
  const hidden = [
    ...existing([...personal, ...keyFiles]).map(as("none")),
    // Java, for one, takes its home from /etc/passwd, and writes there.
    ...existing([...SCRATCH, ...accountHome()]).map(as("scratch")),
    ...secret.map(as("none")),
  ].filter(({ path }) => !["/", ...system].includes(path));

  return (commands, more) => {
    // A link that a command has left in the run's folder must not show what it points to.
    const programs = commands
      .flatMap(namedPrograms)
      .filter((path) => isFile(path) && !isWithin(path, run.folder));
    const named = resolveLinks(show(programs.flatMap(programPaths)));
    const asked = resolveLinks([...userMounts(options), ...run.own, ...more]);
    const allowed = [...shown.mounts, ...named.mounts, ...asked.mounts];
    // Hiding is needed only below what is shown, or where it is shown by the same name.
    const masks = hidden.filter(
      ({ path, access }) => access === "scratch" || allowed.some((mount) => isWithin(path, mount.path)),
    );
    const mounts = planMounts([...shown.mounts, ...named.mounts, ...masks, ...asked.mounts]);
    const links = new Map([...shown.links, ...named.links, ...asked.links].map((link) => [link.path, link]));
    return { mounts, links: [...links.values()].filter(({ path }) => !isShown(path, mounts)) };
  };
}

const as =
  (access: Mount["access"]) =>
  (path: string): Mount => ({ path, access });

const existing = (paths: string[]): string[] => [...new Set(paths)].flatMap((path) => real(path) ?? []);

function resolveLinks(mounts: Mount[]): View {
  return {
    mounts: mounts.map(({ path, access }) => ({ path: real(path) ?? path, access })),
    links: mounts.flatMap(({ path }) => linksTo(path)),
  };
}

/** Every symbolic link that is followed on the way to a path. */
function linksTo(path: string): Link[] {
  const target = real(path);
  if (target === undefined || target === path) return [];
  const above = linksTo(dirname(path));
  const here = join(real(dirname(path)) ?? "/", basename(path));
  if (!lstatSync(here).isSymbolicLink()) return above;
  const text = readlinkSync(here);
  return [...above, { path: here, target: text }, ...linksTo(resolve(dirname(here), text))];
}

function accountHome(): string[] {
  try {
    return [userInfo().homedir];
  } catch {
    // A container's user may have no entry in /etc/passwd, and so no home but HOME.
    return [];
  }
}
