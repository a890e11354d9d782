// A repository's `before` and `after` commands. A file says that `after` is owed, so that a crash cannot forget it.
import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import type { Run } from "@nightloom/store";
import type { CommandResult, WorkingCopy } from "@nightloom/worker";
import { placesOf } from "../places.ts";
import type { Repo, Workplace } from "../site.ts";

type Parts = { site: Workplace; repo: Repo; run: Run };

export function owesAfter({ site, run }: Parts): boolean {
  return existsSync(placesOf(site.stateDir, run).services);
}

/** Runs `before`, up to the first command that fails, which it gives. */
export async function startServices(
  parts: Parts,
  copy: WorkingCopy,
  signal: AbortSignal,
): Promise<CommandResult | undefined> {
  const { site, repo, run } = parts;
  if (repo.settings.after.length > 0) await writeFile(placesOf(site.stateDir, run).services, "");
  for (const command of repo.settings.before) {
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
  await rm(placesOf(parts.site.stateDir, parts.run).services, { force: true });
  return warnings;
}

function optionsOf({ site, run }: Parts): { cwd: string; timeoutMs: number; logFile: string } {
  const logFile = placesOf(site.stateDir, run).log;
  return { cwd: site.hostFolder, timeoutMs: site.limits.runMinutes * 60_000, logFile };
}
