// A repository's `before` and `after` commands. Shared services start with the first run that needs them, and
// stop after the last. A file says that `after` is owed, so that a crash cannot forget it.

import { existsSync, globSync, readFileSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { jobOf } from "@nightloom/runs";
import type { CommandResult, WorkingCopy } from "@nightloom/worker";
import { runPaths } from "../places.ts";
import type { Limits, Output } from "../site.ts";
import { sharedCommands } from "./host-commands.ts";
import { openCopy, type RunOnMachine } from "./open-copy.ts";

type Parts = RunOnMachine & { limits: Pick<Limits, "runMinutes"> };

/** What one list of `after` commands stops: the runs that use it, and the shared commands that have started it. */
type Services = { users: Set<string>; started: Set<string>; lastTurn: Promise<unknown> };

/** Two repositories that stop the same services share them too. */
const byCommands = new Map<string, Services>();

const owedFile = ({ machine, run }: RunOnMachine): string => runPaths(machine.stateDir, run).services;

export function owesAfter(parts: RunOnMachine): boolean {
  return existsSync(owedFile(parts));
}

/** Whether a run of this repository has started services on this machine, and not stopped them. */
export function hasServicesUp(stateDir: string, repo: string): boolean {
  const owed = globSync("runs/*/services", { cwd: stateDir });
  return owed.some((file) => readFileSync(join(stateDir, file), "utf8") === repo);
}

/** Runs `before`, up to the first command that fails, which it gives. */
export function startServices(
  parts: Parts,
  copy: WorkingCopy,
  signal: AbortSignal,
): Promise<CommandResult | undefined> {
  const { before, after } = parts.repo.settings;
  return inTurn(parts, async ({ users, started }, shared) => {
    if (after.length > 0) {
      await writeFile(owedFile(parts), parts.repo.name);
      users.add(parts.run.id);
    }
    for (const command of before.filter((each) => !started.has(each))) {
      const result = await copy.runOnHost(command, { ...optionsOf(parts), signal });
      signal.throwIfAborted();
      if (!result.passed) return result;
      if (shared.has(command)) started.add(command);
    }
    return undefined;
  });
}

/** Runs `after` if it is owed. Gives a warning for each command that failed. */
export async function stopServices(parts: Parts, copy: WorkingCopy): Promise<string[]> {
  if (!owesAfter(parts)) return [];
  return inTurn(parts, async ({ users, started }, shared) => {
    users.delete(parts.run.id);
    const isLast = users.size === 0;
    if (isLast) started.clear();
    const warnings: string[] = [];
    for (const command of parts.repo.settings.after.filter((each) => isLast || !shared.has(each))) {
      const { passed, output } = await copy.runOnHost(command, optionsOf(parts));
      if (!passed) warnings.push(`The after command "${command}" failed:\n${output}`);
    }
    await rm(owedFile(parts), { force: true });
    return warnings;
  });
}

/** Runs the `after` commands that a killed conductor still owed, with the working copy at `commit`. */
export async function stopLeftServices(
  parts: Parts,
  commit: string | undefined,
  { report }: Output,
): Promise<void> {
  const { machine, run } = parts;
  if (!commit || !owesAfter(parts)) return;
  const copy = await openCopy(parts, runPaths(machine.stateDir, run).copy, commit);
  for (const text of await stopServices(parts, copy)) report({ ...jobOf(run), level: "warning", text });
}

/** Lets one run at a time start or stop shared services, so that none finds them half up. */
function inTurn<T>(
  { machine, repo }: Parts,
  act: (services: Services, shared: Set<string>) => Promise<T>,
): Promise<T> {
  const { after, env } = repo.settings;
  const shared = sharedCommands(repo.settings, machine.hostFolder);
  const unused: Services = { users: new Set(), started: new Set(), lastTurn: Promise.resolve() };
  if (shared.size === 0) return act(unused, shared);

  const key = JSON.stringify([machine.stateDir, after, env]);
  const services = byCommands.get(key) ?? unused;
  byCommands.set(key, services);
  const take = (): Promise<T> => act(services, shared);
  const turn = services.lastTurn.then(take, take);
  services.lastTurn = turn;
  return turn;
}

function optionsOf({ machine, limits, run }: Parts): { cwd: string; timeoutMs: number; logFile: string } {
  const logFile = runPaths(machine.stateDir, run).log;
  return { cwd: machine.hostFolder, timeoutMs: limits.runMinutes * 60_000, logFile };
}
