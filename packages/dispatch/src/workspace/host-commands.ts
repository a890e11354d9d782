// Which of a repository's `before` and `after` commands are each run's own, and which the runs share.
import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";

type Commands = { before: string[]; after: string[] };

const RUN_VARIABLE = /NIGHTLOOM_(RUN|ISSUE|WORKING_COPY)/;
const LARGEST_SCRIPT = 100_000;

/**
 * The commands that start and stop what all runs use. A command that reads one of a run's variables, itself or
 * in a file that it names, is that run's own. With no shared `after`, nothing is shared.
 */
export function sharedCommands({ before, after }: Commands, folder: string): Set<string> {
  const isShared = (command: string): boolean => !readsRunVariable(command, folder);
  return new Set(after.some(isShared) ? [...before, ...after].filter(isShared) : []);
}

/** Whether a command reads one of a run's variables, itself or in a file that it names. */
export function readsRunVariable(command: string, folder: string): boolean {
  return [command, ...namedFiles(command, folder)].some((text) => RUN_VARIABLE.test(text));
}

function namedFiles(command: string, folder: string): string[] {
  return command.split(/[\s"';&|<>()=]+/).flatMap((word) => {
    const file = resolve(folder, word);
    const stats = existsSync(file) ? statSync(file) : undefined;
    return stats?.isFile() && stats.size <= LARGEST_SCRIPT ? readFileSync(file, "utf8") : [];
  });
}
