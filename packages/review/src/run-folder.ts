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
import type { Degradation, Repository, SavedReplies } from "@nightloom/council";
import type { SavedChange } from "./change.ts";
import type { Seating } from "./choose-seats.ts";
import type { ReviewResult } from "./review-result.ts";

/** A review's files on disk, readable by their owner alone. */
export type RunFolder = {
  /** What an earlier try on the same material left. Its seats count only once one of them has been paid. */
  earlier: { seating?: Seating; result?: ReviewResult };
  replies: SavedReplies;
  /** Keeps what the models looked at, so that a resumed review builds the same prompts. */
  keepLooks(repository?: Repository): Repository;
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
export const loadSavedChange = (folder: string): SavedChange | undefined =>
  upgradeSavedChange(readJson(join(folder, "material.json")));

/** Runs that an older version saved lack these fields. */
const upgradeSavedChange = (saved?: SavedChange): SavedChange | undefined =>
  saved && { ...saved, unread: saved.unread ?? saved.skipped, degradations: saved.degradations ?? [] };

export function upgradeResult(saved?: ReviewResult & { setAside?: unknown[] }): ReviewResult | undefined {
  if (!saved?.setAside) return saved;
  const message = `${saved.setAside.length} more findings pointed at nothing in the material, and were not judged`;
  return {
    ...saved,
    findings: saved.findings.map((finding) => ({ ...finding, reports: [] })),
    unread: saved.skipped,
    dismissed: 0,
    degradations: [
      ...saved.degradations,
      ...saved.setAside.slice(0, 1).map(() => ({ kind: "record" as const, message })),
    ],
  };
}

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

/** The latest run below `parent`; with a fingerprint, the latest that was about that change. */
export function findRunFolder(parent: string, fingerprint?: string): string | undefined {
  const folders = existsSync(parent)
    ? readdirSync(parent)
        .sort()
        .map((name) => join(parent, name))
    : [];
  return folders.findLast((folder) => {
    const saved = loadSavedChange(folder);
    return saved && (!fingerprint || saved.fingerprint === fingerprint);
  });
}

/** `STAGE-MODEL-TURN-HASH`, in characters that every file system takes. */
function nameOfCall(key: string): string {
  const [stage, model = "", ...rest] = key.split(" ");
  return [stage, model.replace(/[^\w.-]+/g, "_").slice(0, 100), rest.at(-2), hashOf(key).slice(0, 12)].join(
    "-",
  );
}

export function openRunFolder(folder: string, savedChange: SavedChange): RunFolder {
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

  const before = upgradeSavedChange(read("material.json"));
  const isSame = before !== undefined && hashOf(before) === hashOf(savedChange);
  if (!isSame) {
    const outdated = readdirSync(folder).filter((name) => /^(report\.json|seating\.json|look-)/.test(name));
    for (const name of outdated) rmSync(join(folder, name), { force: true });
    write("material.json", JSON.stringify(savedChange));
  }
  const isPaid = readdirSync(folder).some((name) => name.startsWith("reply-"));
  const kept = async <T>(request: object, look?: () => Promise<T>): Promise<T> => {
    const name = `look-${hashOf(request).slice(0, 16)}.json`;
    const saved = read<{ found: T }>(name);
    if (saved) return saved.found;
    if (!look) throw new Error("a resumed review reads it only if the change is named again, as with --base");
    const found = await look();
    write(name, JSON.stringify({ ...request, found }));
    return found;
  };
  return {
    earlier: {
      seating: isPaid ? read("seating.json") : undefined,
      result: upgradeResult(read("report.json")),
    },
    replies: {
      get: (key) => read(`reply-${nameOfCall(key)}.json`),
      set(key, reply, { system, prompt }) {
        write(`prompt-${nameOfCall(key)}.txt`, `${system}\n\n${prompt}\n`);
        write(`reply-${nameOfCall(key)}.json`, JSON.stringify(reply, null, 2));
      },
    },
    keepLooks: (repository) => ({
      read: (path) => kept({ read: path }, repository && (() => repository.read(path))),
      search: (text) => kept({ search: text }, repository && (() => repository.search(text))),
    }),
    write,
    degradations,
  };
}
