import { printable, withoutCodes } from "@nightloom/format";
import { advice } from "./advice.ts";

// An import would load the lazy parts of the module too, which --help has no time for.
const { styleText } = process.getBuiltinModule("node:util");

type Style = Parameters<typeof styleText>[0];

/** `printable`, on one line and cut to a width. */
export function oneLine(text: string, width: number = Number.POSITIVE_INFINITY): string {
  const line = printable(text).replace(/\s+/g, " ").trim();
  return line.length > width ? `${line.slice(0, width - 1).toWellFormed()}…` : line;
}

/** Colours text, unless the stream is piped or `NO_COLOR` is set. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return styleText(style, text, { stream });
}

/** Lines up rows under a header. Cells may be painted; pass outside text through `oneLine` first. */
export function table(header: string[], rows: string[][]): string {
  const width = (cell: string): number => withoutCodes(cell).length;
  const widths = header.map((title, at) =>
    rows.reduce((most, row) => Math.max(most, width(row[at] ?? "")), title.length),
  );
  const line = (row: string[]): string =>
    row
      .map((cell, at) => cell + " ".repeat((widths[at] ?? 0) - width(cell)))
      .join("  ")
      .trimEnd();
  return [paint("dim", line(header)), ...rows.map(line)].join("\n");
}

/** Prints a command's `--json` result. */
export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** Tells the user, on standard error, of something that works less well than it should. */
export function warn(message: string): void {
  console.error(`${paint("yellow", "warning:", process.stderr)} ${printable(advice(message))}`);
}
