import { messageOf, printable } from "@nightloom/format";
import { Command, CommanderError, InvalidArgumentError } from "commander";
import { advice, noteConfigOption } from "./advice.ts";
import { paint } from "./terminal.ts";

// An import would load the lazy parts of the module too, which --help has no time for.
const { readFileSync } = process.getBuiltinModule("node:fs");

/** A mistake in what the user typed or gave; the bin exits 2. */
export class UsageError extends Error {
  override readonly name = "UsageError";
  readonly badInput = true;
}

/** A bin's root command. Read `--config` in an action with `command.optsWithGlobals()`. */
export function createProgram(name: string, description: string, manifest: URL): Command {
  const { version }: { version: string } = JSON.parse(readFileSync(manifest, "utf8"));
  noteConfigOption(undefined);
  return new Command(name)
    .description(description)
    .version(version)
    .option("--config <file>", "the configuration (default: nightloom.yaml, here or above in this checkout)")
    .on("option:config", noteConfigOption)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text) => printError(text.replace(/^error: /, "").trimEnd()) })
    .showHelpAfterError("(add --help to see the usage)")
    .exitOverride();
}

/** Help text that lists examples, for `addHelpText("after", …)`. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

/** A commander parser for a whole number within bounds. */
export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Write a whole number ${range}.`);
  };
}

/** A commander parser for US dollars. */
export function dollars(text: string): number {
  const digits = /^\$?(\d{1,9}(?:\.\d*)?|\.\d+)$/.exec(text.trim())?.[1];
  if (digits) return Number(digits);
  throw new InvalidArgumentError("Write an amount in US dollars, such as 0.5.");
}

/** Runs a program. An error ends as one message with no stack trace, unless `NIGHTLOOM_DEBUG` is set. */
export async function runProgram(program: Command): Promise<void> {
  // A reader that leaves early, such as `head`, is no fault.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = report(error);
  }
}

function printError(message: string): void {
  console.error(`${paint("red", "error:", process.stderr)} ${printable(advice(message))}`);
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  printError(messageOf(error));
  if (process.env.NIGHTLOOM_DEBUG) console.error(error);
  return error instanceof Error && "badInput" in error && error.badInput ? 2 : 1;
}
