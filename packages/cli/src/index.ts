export { Argument, type Command, InvalidArgumentError, Option } from "commander";
export { createProgram, examples, runProgram, UsageError, wholeNumber } from "./program.ts";
export { duration, money, oneLine, paint, printable, printJson, table, warn } from "./terminal.ts";
