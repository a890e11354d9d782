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
import type { Degradation, SavedReplies } from "@nightloom/council";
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

/** A power cut can leave a file empty. Such a file counts as missing, so that its step is done again. */
function readJson<T>(file: string, onDamage?: (file: string) => void): T | undefined {
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, "utf8");
  try {
    return JSON.parse(text);
  } catch {
    onDamage?.(file);
    return undefined;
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
      writeFileSync(`${file}.tmp`, text, { mode: 0o600 });
      renameSync(`${file}.tmp`, file);
    } catch (error) {
      const message = `the run could not be saved in full (${(error as NodeJS.ErrnoException).code})`;
      if (!degradations.some((each) => each.message === message))
        degradations.push({ kind: "record", message });
    }
  };

  const read = <T>(name: string): T | undefined =>
    readJson(join(folder, name), () =>
      degradations.push({ kind: "record", message: `${name} was damaged, so its step was done again` }),
    );

  const before = read<Dossier>("material.json");
  const isSame = before !== undefined && hashOf(before) === hashOf(dossier);
  if (!isSame) {
    for (const name of ["report.json", "seating.json"]) rmSync(join(folder, name), { force: true });
    write("material.json", JSON.stringify(dossier));
  }
  const isPaid = readdirSync(folder).some((name) => name.startsWith("reply-"));
  const nameOf = (key: string): string => `reply-${hashOf(key).slice(0, 24)}.json`;
  return {
    earlier: {
      seating: isPaid ? read("seating.json") : undefined,
      result: read("report.json"),
    },
    replies: {
      get: (key) => read(nameOf(key)),
      set: (key, reply) => write(nameOf(key), JSON.stringify(reply)),
    },
    write,
    degradations,
  };
}
