import { oneLine, paint, printable } from "@nightloom/cli";
import type { Progress } from "@nightloom/dispatch";

/** How a run is named to a person. */
export function nameOf({ repo, issue }: { repo: string; issue?: number | undefined }): string {
  return issue ? `${repo}#${issue}` : repo;
}

/** Prints each step to standard error as it happens. */
export function progressPrinter(verbose: boolean | undefined): (progress: Progress) => void {
  const { stderr } = process;
  return ({ repo, issue, level, text }) => {
    if (level === "detail" && !verbose) return;
    const time = paint("dim", new Date().toTimeString().slice(0, 8), stderr);
    const who = repo ? `${paint("cyan", nameOf({ repo, issue }), stderr)} ` : "";
    const mark = level === "warning" ? `${paint("yellow", "warning:", stderr)} ` : "";
    // Further lines are indented, so that an agent's words cannot pass for a line of ours.
    const line =
      level === "detail"
        ? paint("dim", oneLine(text, 160), stderr)
        : printable(text.trim()).replaceAll("\n", "\n         | ");
    console.error(`${time} ${who}${mark}${line}`);
  };
}
