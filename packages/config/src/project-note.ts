// The default state folder and a repository's default name both come from paths. So that renaming or moving the
// project loses neither, the state folder holds a note of the project that it belongs to.
import { createHash } from "node:crypto";
import {
  existsSync,
  globSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { z } from "zod";
import { ConfigError } from "./mistakes.ts";
import type { Config, RepoConfig } from "./resolve-config.ts";
import type { Settings } from "./schema.ts";

const NOTE_FILE = "project.json";

const noteSchema = z.object({
  /** The settings file, with links resolved. */
  file: z.string(),
  /** What a rename keeps: the folder's inode and time of birth. Absent where the disk keeps no such time. */
  folder: z.string().optional(),
  /** What a move to another disk keeps: the file's size and time of change. */
  stamp: z.string().optional(),
  /** Each repository's name, by its path from the settings. */
  names: z.record(z.string(), z.string()),
});

type Note = z.output<typeof noteSchema>;

const pathOf = ({ file }: Config, { url }: RepoConfig): string => relative(dirname(file), url);

function noteOf(config: Config): Note {
  const realFolder = realpathSync(dirname(config.file));
  const { ino, birthtimeNs } = statSync(realFolder, { bigint: true });
  const stats = statSync(config.file, { bigint: true, throwIfNoEntry: false });
  const local = config.repos.filter(({ forge }) => forge === "local");
  return {
    file: join(realFolder, basename(config.file)),
    folder: birthtimeNs > 0n ? `${ino}:${birthtimeNs}` : undefined,
    stamp: stats && `${stats.size}:${stats.mtimeNs}`,
    names: Object.fromEntries(local.map((repo) => [pathOf(config, repo), repo.name])),
  };
}

function readNote(stateDir: string): Note | undefined {
  const file = join(stateDir, NOTE_FILE);
  if (!existsSync(file)) return undefined;
  try {
    return noteSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch (cause) {
    throw new ConfigError(`${file}: it cannot be read; delete it, and it is written anew`, { cause });
  }
}

/** Whether a note was written for this very project, under any path. */
function isSameProject(note: Note, own: Note): boolean {
  if (note.file === own.file) return true;
  if (basename(note.file) !== basename(own.file)) return false;
  if (own.folder && note.folder === own.folder) return true;
  return own.stamp !== undefined && note.stamp === own.stamp && !existsSync(note.file);
}

/** The state folder of a project that names none. `byPath` is the one that its path gives. */
function findStateDir(byPath: string, own: Note): string {
  const there = readNote(byPath);
  if (there ? isSameProject(there, own) : existsSync(byPath)) return byPath;

  const root = dirname(byPath);
  const folders = globSync(`*/${NOTE_FILE}`, { cwd: root }).map((note) => join(root, dirname(note)));
  const moved = folders.find((folder) => isSameProject(readNote(folder) as Note, own));
  if (moved || !there) return moved ?? byPath;
  // A project that once had this path has taken that folder along.
  return `${byPath}-${createHash("sha256").update(`${own.folder}`).digest("hex").slice(0, 4)}`;
}

/** Gives a project that has been renamed or moved the state folder and the names that it had. */
export function recallProject(config: Config, settings: Settings): Config {
  const stateDir = settings.stateDir ? config.stateDir : findStateDir(config.stateDir, noteOf(config));
  const names = new Map(Object.entries(readNote(stateDir)?.names ?? {}));
  const repos = config.repos.map((repo, at) => {
    const name = settings.repos[at]?.name === undefined ? names.get(pathOf(config, repo)) : undefined;
    return name ? { ...repo, name } : repo;
  });
  return { ...config, stateDir, repos };
}

/** Notes in the state folder, which must exist, which project it belongs to. */
export function noteProject(config: Config): void {
  const note = JSON.stringify(noteOf(config));
  if (JSON.stringify(readNote(config.stateDir)) === note) return;
  const file = join(config.stateDir, NOTE_FILE);
  writeFileSync(`${file}.${process.pid}`, note, { flush: true });
  renameSync(`${file}.${process.pid}`, file);
}
