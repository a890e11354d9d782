// Runs `setup` once for each base, in a working copy that no agent ever gets, and starts runs from copies of it.
import { existsSync } from "node:fs";
import { mkdir, realpath, rename } from "node:fs/promises";
import { dirname } from "node:path";
import { aborted } from "node:util";
import { ExecaError } from "execa";
import type { CommandResult } from "../checks/shell.ts";
import { claimFolder, removeFolder } from "../copy/folder.ts";
import { layoutOf } from "../copy/layout.ts";
import { chooseSandbox } from "../sandbox/choose.ts";
import { allowedEnv, pick } from "../sandbox/environment.ts";
import { readOwnRegistries } from "../sandbox/network/own-registries.ts";
import type { WorkingCopy, WorkingCopyOptions } from "../types.ts";
import { openWorkingCopy } from "../working-copy.ts";
import { copyFiles } from "./copy-files.ts";
import { surveyMentions } from "./relocate.ts";
import {
  type Contents,
  discard,
  findEntry,
  keyOf,
  newEntry,
  partsOf,
  pruneWarmCopies,
  removeEntry,
  saveLabel,
  whileUsing,
} from "./store.ts";

type Failed = { kind: "failed"; failure: CommandResult };
type Cold = { kind: "cold"; reason: string };

/** The working copy that is wanted. Its `env` must hold nothing that is one run's own. */
export type WarmRequest = WorkingCopyOptions & {
  /** The only commit from which a warm copy is made. */
  base: string;
  /** The folder of the warm copies. Like the working copy, it must be hidden from the sandbox. */
  store: string;
  commands: string[];
  /** Runs the commands in a copy of the base. Gives nothing when they pass. */
  setUp(copy: WorkingCopy): Promise<Failed | Cold | undefined>;
};

/** After `failed` and `cold` the folder holds nothing, and `openWorkingCopy` starts from nothing. */
export type WarmStart = { kind: "copied"; warnings: string[] } | { kind: "exists" } | Failed | Cold;

/** By key, the end of the `setup` that is under way. */
const making = new Map<string, Promise<unknown>>();

/** Fills a working copy's folder from the warm copy of its base, for `openWorkingCopy` to take up. */
export async function startWarm(request: WarmRequest): Promise<WarmStart> {
  const { signal } = request;
  if (existsSync(layoutOf(request.folder).record)) return { kind: "exists" };
  const sandbox = await chooseSandbox(request.sandbox, request.hostEnv);
  const canRemap = sandbox.kind === "works" && sandbox.backend.canRemap;
  await mkdir(request.store, { recursive: true, mode: 0o700 });
  const store = await realpath(request.store);
  const key = keyOf([inputsOf(request), store, sandbox.kind, canRemap]);

  for (let other = making.get(key); other; other = making.get(key)) {
    await Promise.race([other, ...(signal ? [aborted(signal, other)] : [])]);
    signal?.throwIfAborted();
  }
  const found = findEntry(store, key);
  if (found) return whileUsing(found.entry, () => take(found.entry, found.label.contents, request));

  const entry = newEntry(store, key);
  return whileUsing(entry, async () => {
    const made = make(entry, request, canRemap).finally(() => making.delete(key));
    // A failure or a cancellation is this run's alone. The next one that waits tries for itself.
    making.set(key, Promise.allSettled([made]));
    const contents = await made;
    return contents.kind === "failed" ? contents : take(entry, contents, request);
  });
}

function inputsOf({ mirror, base, commands, sandbox, hostEnv, env = {}, passEnv = [] }: WarmRequest) {
  // Opening the working copy gives the warnings.
  const registries = readOwnRegistries(hostEnv, env, () => undefined);
  const variables = { ...allowedEnv(hostEnv, "~"), ...pick(hostEnv, passEnv), ...env };
  return [
    mirror.folder,
    base,
    commands,
    sandbox,
    Object.entries(variables).sort(),
    registries,
    process.version,
  ];
}

async function make(entry: string, request: WarmRequest, canRemap: boolean): Promise<Contents | Failed> {
  const { draft, kept } = partsOf(entry);
  await pruneWarmCopies(dirname(entry));
  let contents: Contents | Failed | undefined;
  try {
    contents = await setUpIn(draft, request, canRemap);
  } finally {
    if (contents?.kind !== "files") await removeEntry(entry);
  }
  if (contents.kind === "failed") return contents;
  if (contents.kind === "files") await rename(draft, kept);
  else await mkdir(entry);
  saveLabel(entry, { repository: request.mirror.folder, madeAt: Date.now(), contents });
  return contents;
}

async function setUpIn(folder: string, request: WarmRequest, canRemap: boolean): Promise<Contents | Failed> {
  const copy = await openWorkingCopy({ ...request, folder, commit: request.base });
  const obstacle = await request.setUp(copy);
  if (obstacle) return obstacle;
  await copy.settle();
  const files = { kind: "files", warnings: copy.warnings, isSandboxed: copy.sandboxed } as const;
  if (canRemap) return files;

  const survey = await surveyMentions(folder, request.signal).catch(coldAfter);
  if (survey.kind === "cold") return survey;
  if (survey.kind === "movable") return { ...files, mentions: survey.mentions };
  const path = survey.path.replace(/^work\//, "").replace(/^home\//, "~/");
  return { kind: "cold", reason: `setup made ${path}, which would not work in another folder` };
}

async function take(entry: string, contents: Contents, request: WarmRequest): Promise<WarmStart> {
  if (contents.kind === "cold") return contents;
  const layout = await claimFolder(request.folder);
  const outcome = await copyFiles(entry, contents, layout, request).catch(coldAfter);
  if (outcome === "copied") return { kind: "copied", warnings: contents.warnings };
  discard(entry);
  await removeFolder(layout.folder);
  return outcome === "altered" ? { kind: "cold", reason: "something wrote to the warm copy" } : outcome;
}

/** Files that cannot be read or copied are no reason for a run to fail. */
function coldAfter(error: unknown): Cold {
  if (!(error instanceof ExecaError) || error.isCanceled) throw error;
  const why = String(error.stderr).split("\n")[0] || error.shortMessage;
  return { kind: "cold", reason: `what setup made could not be copied (${why})` };
}
