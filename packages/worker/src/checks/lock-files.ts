import { dirname } from "node:path/posix";
import { quote } from "shell-quote";
import type { Ledger } from "../copy/ledger.ts";
import { lockCommand } from "../copy/manifests.ts";
import type { CommandOptions, CommandResult, Shell } from "./shell.ts";

/** Brings lock files up to date, and captures them. Stops at a failure. */
export async function mendLockFiles(
  { ledger, shell }: { ledger: Ledger; shell: Shell },
  paths: string[],
  { commands, ...limits }: CommandOptions & { commands?: Record<string, string> | undefined } = {},
): Promise<CommandResult[]> {
  const results: CommandResult[] = [];
  await ledger.handTo("checks");
  for (const path of paths) {
    const command = lockCommand(path, commands);
    if (!command) throw new Error(`no command is known for ${path}; add one to lockFiles`);
    const inFolder = path.includes("/") ? `cd ${quote([`./${dirname(path)}`])} && ${command}` : command;
    results.push(await shell.run(inFolder, limits));
    if (!results.at(-1)?.passed) return results;
  }
  await ledger.commit(paths);
  await ledger.settle();
  return results;
}
