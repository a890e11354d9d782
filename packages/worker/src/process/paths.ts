import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** The path without symbolic links; nothing when it is missing or out of reach. */
export function real(path: string): string | undefined {
  return existsSync(path) ? realpathSync.native(path) : undefined;
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function canAccess(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

/** The absolute folders of a PATH. */
export function pathFolders(path: string | undefined): string[] {
  return (path ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .map((folder) => resolve(folder));
}

/** Finds a program that is given by its name or its absolute path. */
export function findProgram(name: string, path: string | undefined): string | undefined {
  const candidates = isAbsolute(name) ? [name] : pathFolders(path).map((folder) => join(folder, name));
  return candidates.find((file) => isFile(file) && canAccess(file, constants.X_OK));
}
