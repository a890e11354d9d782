// A repository's `before` and `after` commands. A file says that `after` is owed, so that a crash cannot forget it.
import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import type { CommandResult, WorkingCopy } from "@nightloom/worker";
import { placesOf } from "../places.ts";
import type { Limits } from "../site.ts";
import { openCopy, type RunOnMachine } from "./open-copy.ts";

type Parts = RunOnMachine & { limits: Pick<Limits, "runMinutes"> };

const owedFile = ({ machine, run }: RunOnMachine): string => placesOf(machine.stateDir, run).services;

export function owesAfter(parts: RunOnMachine): boolean {
  return existsSync(owedFile(parts));
}

/** Runs `before`, up to the first command that fails, which it gives. */
export async function startServices(
  parts: Parts,
  copy: WorkingCopy,
  signal: AbortSignal,
): Promise<CommandResult | undefined> {
  const { before, after } = parts.repo.settings;
  if (after.length > 0) await writeFile(owedFile(parts), "");
  for (const command of before) {
    const result = await copy.runOnHost(command, { ...optionsOf(parts), signal });
    signal.throwIfAborted();
    if (!result.passed) return result;
  }
  return undefined;
}

/** Runs `after` if it is owed. Gives a warning for each command that failed. */
export async function stopServices(parts: Parts, copy: WorkingCopy): Promise<string[]> {
  if (!owesAfter(parts)) return [];
  const warnings: string[] = [];
  for (const command of parts.repo.settings.after) {
    const { passed, output } = await copy.runOnHost(command, optionsOf(parts));
    if (!passed) warnings.push(`The after command "${command}" failed:\n${output}`);
  }
  await rm(owedFile(parts), { force: true });
  return warnings;
}

/** Runs the `after` commands that a killed conductor still owed, with the working copy at `commit`. */
export async function stopLeftServices(parts: Parts, commit: string | undefined): Promise<string[]> {
  if (!commit || !owesAfter(parts)) return [];
  return stopServices(parts, await openCopy(parts, placesOf(parts.machine.stateDir, parts.run).copy, commit));
}

function optionsOf({ machine, limits, run }: Parts): { cwd: string; timeoutMs: number; logFile: string } {
  const logFile = placesOf(machine.stateDir, run).log;
  return { cwd: machine.hostFolder, timeoutMs: limits.runMinutes * 60_000, logFile };
}
