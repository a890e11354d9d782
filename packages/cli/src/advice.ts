// A command that is printed as advice must find the settings that this one was given.
import { withFlags } from "@nightloom/format";
import { quote } from "shell-quote";

let flags = "";

/** Notes what `--config` named, if anything. */
export function noteConfigOption(file: string | undefined): void {
  flags = file ? ` --config ${quote([file])}` : "";
}

/** What a printed command needs at its end. */
export const adviceFlags = (): string => flags;

/** A message whose quoted commands work as they are printed. */
export const advice = (message: string): string => withFlags(message, flags);
