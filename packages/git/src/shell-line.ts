// Writes a command of git as a line for a POSIX shell.
import { resolve } from "node:path";
import { quote } from "shell-quote";
import type { Env } from "./environment.ts";
import type { Command } from "./start.ts";

/** These differ from one command to the next. The rest of the environment is the shell's own. */
const PER_COMMAND = /^(GIT|NIGHTLOOM)_\w+$/;
/** A shell reads more than this no faster than Node starts a process. */
const MOST_BYTES = 8192;

/** What a shell gives when it finds no such program, and when it cannot start one. */
export const NOT_FOUND = 127;
export const NOT_STARTED = 126;

/** The line, and the environment of a shell that can run it. Gives nothing for a command that no line can hold. */
export function shellLine({ args, cwd, env, input = "" }: Command): { line: string; env: Env } | undefined {
  // SHELLOPTS would change how bash runs the line.
  const variables = Object.entries(env).filter(
    ([name, value]) => value !== undefined && name !== "SHELLOPTS",
  );
  const own = variables.filter(([name]) => PER_COMMAND.test(name));
  const settings = own.map(([name, value = ""]) => `${name}=${quote([value])}`);
  const folder = quote([resolve(cwd)]);
  const git = [...settings, quote(["command", "git", ...args])].join(" ");
  if (git.length + input.length > MOST_BYTES || (folder + git).includes("\0")) return undefined;
  const fed = input.length > 0 ? `printf '${octal(input)}' | ${git}` : `${git} </dev/null`;
  return {
    line: `if cd -P ${folder}; then ${fed}; else (exit ${NOT_STARTED}); fi`,
    env: Object.fromEntries(variables.filter(([name]) => !PER_COMMAND.test(name))),
  };
}

const octal = (input: string | Uint8Array): string =>
  Buffer.from(input)
    .toString("latin1")
    .replace(/[^\w /.]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
