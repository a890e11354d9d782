import { dirname } from "node:path/posix";
import { quote } from "shell-quote";
import type { CopyState } from "../copy/copy-state.ts";
import { lockCommand } from "../copy/manifests.ts";
import type { CommandOptions, CommandResult, Shell } from "./shell.ts";

/** Brings lock files up to date, and captures them. Stops at a failure. */
export async function mendLockFiles(
  { state, shell }: { state: CopyState; shell: Shell },
  paths: string[],
  { commands, ...limits }: CommandOptions & { commands?: Record<string, string> | undefined } = {},
): Promise<CommandResult[]> {
  const results: CommandResult[] = [];
  await state.handTo("checks");
  for (const path of paths) {
    const command = lockCommand(path, commands);
    if (!command) throw new Error(`no command is known for ${path}; add one to lockFiles`);
    const inFolder = path.includes("/") ? `cd ${quote([`./${dirname(path)}`])} && ${command}` : command;
    results.push(await shell.run(inFolder, limits));
    if (!results.at(-1)?.passed) return results;
  }
  await state.commit(paths);
  await state.settle();
  return results;
}
