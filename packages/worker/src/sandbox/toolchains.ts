// Which parts of a hidden folder the programs on PATH need, without showing the rest of it.
import { constants, existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Env } from "@nightloom/git";
import { canAccess, isWithin, pathFolders, real } from "../process/paths.ts";

/** Beside a `bin` folder, these hold a program's own files. */
const SUPPORT = ["lib", "lib64", "libexec", "include"];
/** One of these beside `bin` marks a folder that holds one toolchain and nothing personal. */
const WHOLE_TOOLCHAIN = ["pyvenv.cfg", "go.env", "conda-meta", "Cellar", "jmods", "lib/modules"];
const SYSTEM = /^(\/usr)?\/s?bin$/;

/** Version managers, whose programs on PATH only forward to a folder that they find through HOME. */
const MANAGERS = [
  { variable: "RUSTUP_HOME", folder: ".rustup", onPath: ".cargo/bin" },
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
  const used = MANAGERS.flatMap(({ variable, folder, onPath }) => {
    const root = host[variable] ?? join(home, folder);
    const isUsed = folders.some((path) => isWithin(path, onPath ? join(home, onPath) : root));
    return isUsed && existsSync(root) ? [[variable, root]] : [];
  });
  return Object.fromEntries(used);
}

/** The paths that the programs on PATH need. */
export function toolchainPaths(host: Env): string[] {
  const folders = pathFolders(host.PATH).filter(
    (path) => !SYSTEM.test(path) && canAccess(`${path}/`, constants.R_OK),
  );
  const links = folders.flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isSymbolicLink())
      .map((entry) => join(folder, entry.name)),
  );
  return [
    ...folders
      .flatMap((folder) => [folder, real(folder) ?? folder])
      .flatMap((path) => [path, ...besides(path)]),
    ...links.flatMap(programPaths),
    ...Object.values(managerFolders(host)),
  ];
}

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
  // pnpm's own home has scripts in bin that start what lies beside it.
  if (basename(prefix) === "pnpm") return ["global", "store", ".tools"].map((name) => join(prefix, name));
  if (WHOLE_TOOLCHAIN.some((name) => existsSync(join(prefix, name)))) return [prefix];
  // ~/.local/share is the user's data, with keyrings and logins in it.
  return [...SUPPORT, ...(basename(prefix) === ".local" ? [] : ["share"])].map((name) => join(prefix, name));
}
