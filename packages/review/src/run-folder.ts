import { createHash, randomBytes } from "node:crypto";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { type Degradation, MaterialError, type SavedReplies } from "@nightloom/council";
import type { Seating } from "./choose-seats.ts";
import type { Dossier } from "./gather-material.ts";
import type { ReviewResult } from "./review-result.ts";

/** A review's files on disk, readable by their owner alone. */
export type RunFolder = {
  /** What an earlier sitting on the same material left. Its seats count only once one of them has been paid. */
  earlier: { seating?: Seating; result?: ReviewResult };
  replies: SavedReplies;
  /** A write that fails is put on the record, and does not end a review that has been paid for. */
  write(name: string, text: string): void;
  degradations: Degradation[];
};

/** A hash of any plain data, in hex. */
export const hashOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex");

function readJson<T>(file: string): T | undefined {
  if (!existsSync(file)) return undefined;
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch (cause) {
    throw new MaterialError(`${file} is damaged; delete it to have that step done again`, { cause });
  }
}

/** The material that a run in this folder was about, if there was one. */
export const loadDossier = (folder: string): Dossier | undefined => readJson(join(folder, "material.json"));

/** The folder for a new run below `parent`. Names sort by time. */
export function newRunFolder(parent: string, now: Date): string {
  return join(
    parent,
    `${now
      .toISOString()
      .replace(/[-:.Z]/g, "")
      .replace("T", "-")}-${randomBytes(2).toString("hex")}`,
  );
}

/** The latest run below `parent`; if a dossier is given, the latest that was about it. */
export function findRunFolder(parent: string, dossier?: Dossier): string | undefined {
  const folders = existsSync(parent)
    ? readdirSync(parent)
        .sort()
        .map((name) => join(parent, name))
    : [];
  const wanted = dossier && hashOf(dossier);
  return folders.findLast((folder) => {
    const saved = loadDossier(folder);
    return saved && (!wanted || hashOf(saved) === wanted);
  });
}

export function openRunFolder(folder: string, dossier: Dossier): RunFolder {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  chmodSync(folder, 0o700);
  const degradations: Degradation[] = [];
  const write = (name: string, text: string): void => {
    const file = join(folder, name);
    try {
      writeFileSync(`${file}.tmp`, text, { mode: 0o600, flush: true });
      renameSync(`${file}.tmp`, file);
    } catch (error) {
      degradations[0] ??= {
        kind: "record",
        message: `the run could not be saved in full: ${(error as Error).message}`,
      };
    }
  };

  const before = loadDossier(folder);
  const isSame = before !== undefined && hashOf(before) === hashOf(dossier);
  if (!isSame) {
    for (const name of ["report.json", "seating.json"]) rmSync(join(folder, name), { force: true });
    write("material.json", JSON.stringify(dossier));
  }
  const isPaid = readdirSync(folder).some((name) => name.startsWith("reply-"));
  const nameOf = (key: string): string => `reply-${hashOf(key).slice(0, 24)}.json`;
  return {
    earlier: {
      seating: isPaid ? readJson(join(folder, "seating.json")) : undefined,
      result: readJson(join(folder, "report.json")),
    },
    replies: {
      get: (key) => readJson(join(folder, nameOf(key))),
      set: (key, reply) => write(nameOf(key), JSON.stringify(reply)),
    },
    write,
    degradations,
  };
}
