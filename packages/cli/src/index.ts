export { counted, duration, messageOf, money, printable } from "@nightloom/format";
export { Argument, type Command, InvalidArgumentError, Option } from "commander";
export { advice, adviceFlags } from "./advice.ts";
export { createProgram, dollars, examples, runProgram, UsageError, wholeNumber } from "./program.ts";
export { abortOnSignals } from "./signals.ts";
export { oneLine, paint, printJson, table, warn } from "./terminal.ts";
