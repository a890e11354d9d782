// The folder of warm copies. Each has a folder of its own, which counts only once its label is there.
import { hash, randomBytes } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { removeTree, removeWorkingCopy } from "../copy/folder.ts";
import { loadJson, saveJson } from "../copy/json-file.ts";
import type { Mentions } from "./relocate.ts";

/** What came of running `setup` on a base. */
export type Contents =
  /** `mentions` is left out where the sandbox shows each copy at the path where `setup` ran. */
  | { kind: "files"; warnings: string[]; isSandboxed: boolean; mentions?: Mentions | undefined }
  /** Remembered, so that only one run pays to find it out. */
  | { kind: "cold"; reason: string };

export type Label = { repository: string; madeAt: number; contents: Contents };

/** Bounds how long a new toolchain, or a new release of an unpinned package, goes unseen. */
const LONGEST_AGE_MS = 24 * 60 * 60_000;
const MOST_PER_REPOSITORY = 2;

/** The parts of a warm copy's folder. */
export function partsOf(entry: string) {
  return {
    /** Where `setup` runs. It lies as deep as a run's copy does, so that relative links hold in both. */
    draft: join(entry, "copy"),
    /** Where the files go afterwards, so that a path which `setup` recorded cannot lead a run to them. */
    kept: join(entry, "kept"),
    /** A copy that waits for the next run. */
    spare: join(entry, "spare"),
    label: join(entry, "label.json"),
  };
}

/** Names all that the result of `setup` depends on. */
export function keyOf(inputs: unknown): string {
  return hash("sha256", JSON.stringify(inputs)).slice(0, 16);
}

export function newEntry(store: string, key: string): string {
  return join(store, `${key}-${randomBytes(3).toString("hex")}`);
}

export function findEntry(store: string, key: string): { entry: string; label: Label } | undefined {
  const since = oldestUsable();
  for (const entry of listEntries(store).filter((path) => path.startsWith(join(store, key)))) {
    const label = readLabel(entry);
    if (label && label.madeAt > since) return { entry, label };
  }
  return undefined;
}

export function saveLabel(entry: string, label: Label): void {
  saveJson(partsOf(entry).label, label, { flush: false });
}

/** No run will find it again. Its files go at the next pruning. */
export function discard(entry: string): void {
  rmSync(partsOf(entry).label, { force: true });
}

/** One conductor has a state folder to itself, so memory is enough to tell what is in use. */
const users = new Map<string, number>();

/** Keeps a warm copy from being pruned while it is made or copied. */
export async function whileUsing<T>(entry: string, use: () => Promise<T>): Promise<T> {
  users.set(entry, (users.get(entry) ?? 0) + 1);
  try {
    return await use();
  } finally {
    const left = (users.get(entry) ?? 1) - 1;
    if (left > 0) users.set(entry, left);
    else users.delete(entry);
  }
}

/** Those that are unfinished, made before `since`, or not among their repository's newest. */
export function chooseStale(labels: Map<string, Label | undefined>, since: number): string[] {
  const usable = [...labels]
    .flatMap(([entry, label]) => (label && label.madeAt > since ? { entry, ...label } : []))
    .sort((a, b) => b.madeAt - a.madeAt);
  const byRepository = Map.groupBy(usable, ({ repository }) => repository);
  const kept = [...byRepository.values()].flatMap((list) => list.slice(0, MOST_PER_REPOSITORY));
  return [...labels.keys()].filter((entry) => !kept.some((one) => one.entry === entry));
}

/** Deletes the warm copies that are old, or that a crash has left unfinished. */
export async function pruneWarmCopies(store: string): Promise<void> {
  const labels = new Map(listEntries(store).map((entry) => [entry, readLabel(entry)]));
  const stale = chooseStale(labels, oldestUsable()).filter((entry) => !users.has(entry));
  for (const entry of stale) discard(entry);
  await Promise.all(stale.map((entry) => whileUsing(entry, () => removeEntry(entry))));
}

export async function removeEntry(entry: string): Promise<void> {
  await removeWorkingCopy(partsOf(entry).draft);
  await removeTree(entry);
}

/** Files from before the machine last started may have been cut short by a power cut. */
function oldestUsable(): number {
  return Date.now() - Math.min(LONGEST_AGE_MS, uptime() * 1000);
}

function listEntries(store: string): string[] {
  const entries = existsSync(store) ? readdirSync(store, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(store, name));
}

function readLabel(entry: string): Label | undefined {
  return loadJson<Label>(partsOf(entry).label);
}
