// What the programs on PATH need of the folders that they are in, without showing the rest.
import { constants, existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Env } from "@nightloom/git";
import { LRUCache } from "lru-cache";
import { canAccess, isWithin, pathFolders, real } from "../../process/paths.ts";

/** Beside a `bin` folder, these hold a program's own files. */
const SUPPORT = ["lib", "lib64", "libexec", "include"];
/** One of these beside `bin` marks a folder that holds one toolchain and nothing personal. */
const WHOLE_TOOLCHAIN = ["pyvenv.cfg", "go.env", "jmods", "lib/modules", "conda-meta", "nvvm", "bin/flutter"];
/** With one of these beside `bin`, a toolchain needs more parts. Its other parts may hold a user's data. */
const MORE_PARTS = [
  { marker: "Cellar", parts: ["bin", "Cellar", "opt"] },
  { marker: "bin/m2.conf", parts: ["bin", "boot", "conf/logging"] },
];

/** Variables that name a toolchain's folder. */
export const TOOLCHAIN_VARIABLES = ["JAVA_HOME", "GOROOT", "DOTNET_ROOT", "VIRTUAL_ENV", "ANDROID_HOME"];

/** Version managers, whose programs on PATH only forward to a folder that they find through HOME. */
const MANAGERS = [
  { variable: "RUSTUP_HOME", folder: ".rustup", program: "rustup" },
  { variable: "PYENV_ROOT", folder: ".pyenv" },
  { variable: "RBENV_ROOT", folder: ".rbenv" },
  { variable: "NODENV_ROOT", folder: ".nodenv" },
  { variable: "ASDF_DATA_DIR", folder: ".asdf" },
  { variable: "VOLTA_HOME", folder: ".volta" },
  { variable: "MISE_DATA_DIR", folder: ".local/share/mise" },
];

/** The version managers in use, as the variables that lead them to their folders from a scratch home. */
export function managerFolders(host: Env): Record<string, string> {
  const home = host.HOME ?? "/";
  const folders = pathFolders(host.PATH);
  const used = MANAGERS.flatMap(({ variable, folder, program }) => {
    const root = host[variable] ?? join(home, folder);
    const isUsed = folders.some((path) => (program ? existsSync(join(path, program)) : isWithin(path, root)));
    return isUsed && existsSync(root) ? [[variable, root]] : [];
  });
  return Object.fromEntries(used);
}

/** The paths that the programs on PATH need, besides those of the system. */
export function toolchainPaths(host: Env, system: string[]): string[] {
  const isSystem = (path: string): boolean => system.some((folder) => isWithin(path, folder));
  const folders = pathFolders(host.PATH).filter((path) => canAccess(`${path}/`, constants.R_OK));
  const realFolders = [...new Set(folders.flatMap((folder) => real(folder) ?? []))];
  const links = realFolders.flatMap((folder) => linksOut(folder, isSystem));
  return [
    ...[...folders, ...realFolders].flatMap((path) => (isSystem(path) ? [] : [path, ...besides(path)])),
    ...links.filter(isProgram).flatMap(programPaths),
    ...Object.values(managerFolders(host)),
    ...TOOLCHAIN_VARIABLES.flatMap((name) => host[name] || []),
  ];
}

/** Following the thousand links of /usr/bin is most of what it costs to open a sandbox. */
const knownLinks = new LRUCache<string, string[]>({ max: 200, ttl: 60_000 });

/** The links in a folder, but for those that lead from the system to the system. */
function linksOut(folder: string, isSystem: (path: string) => boolean): string[] {
  const links = () =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isSymbolicLink())
      .map((entry) => join(folder, entry.name));
  if (!isSystem(folder)) return links();
  const key = `${statSync(folder).ctimeMs} ${folder}`;
  const known = knownLinks.get(key);
  if (known) return known;
  const found = links().filter((link) => !isSystem(real(link) ?? link));
  knownLinks.set(key, found);
  return found;
}

/** A link in a folder on PATH may also lead to a folder or a file of the user's. */
const isProgram = (path: string): boolean => canAccess(path, constants.X_OK) && !existsSync(`${path}/`);

/** The paths that one program needs: itself, what it links to, and that one's installation. */
export function programPaths(program: string): string[] {
  const target = real(program);
  return target ? [program, target, ...besides(dirname(target))] : [];
}

function besides(folder: string): string[] {
  const packages = /^.*?\/node_modules(?=\/|$)/.exec(folder);
  if (packages) return [packages[0]];
  if (!/^s?bin$/.test(basename(folder))) return [];
  const prefix = dirname(folder);
  const inPrefix = (names: string[]): string[] => names.map((name) => join(prefix, name));
  // pnpm's own home has scripts in bin that start what lies beside it.
  if (basename(prefix) === "pnpm") return inPrefix(["global", "store", ".tools"]);
  const isSystemPrefix = ["/", "/usr", "/usr/local"].includes(prefix);
  if (isSystemPrefix) return [];
  if (inPrefix(WHOLE_TOOLCHAIN).some(existsSync)) return [prefix];
  const more = MORE_PARTS.flatMap(({ marker, parts }) => (existsSync(join(prefix, marker)) ? parts : []));
  // ~/.local/share is the user's data, with keyrings and logins in it.
  const share = basename(prefix) === ".local" ? [] : ["share"];
  return inPrefix([...SUPPORT, ...share, ...more]);
}
