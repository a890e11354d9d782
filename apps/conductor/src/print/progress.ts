import { advice, oneLine, paint } from "@nightloom/cli";
import type { Progress } from "@nightloom/dispatch";
import { nameOf } from "@nightloom/runs";
import { clock, hanging } from "./trace.ts";

/** Prints each step to standard error as it happens. */
export function progressPrinter(verbose: boolean | undefined): (progress: Progress) => void {
  const { stderr } = process;
  return ({ repo, issue, level, text }) => {
    if (level === "detail" && !verbose) return;
    const time = paint("dim", clock(Date.now()), stderr);
    const who = repo ? `${paint("cyan", issue === undefined ? repo : nameOf({ repo, issue }), stderr)} ` : "";
    const mark = level === "warning" ? `${paint("yellow", "warning:", stderr)} ` : "";

    const line = level === "detail" ? paint("dim", oneLine(text, 160), stderr) : hanging(advice(text), 9);
    console.error(`${time} ${who}${mark}${line}`);
  };
}
