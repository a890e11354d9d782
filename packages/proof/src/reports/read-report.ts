import { readCargo } from "./read-cargo.ts";
import { readGo } from "./read-go.ts";
import { readJunit } from "./read-junit.ts";
import { readNode } from "./read-node.ts";
import { readTap } from "./read-tap.ts";
import { joinReports, type Report } from "./report.ts";

type Sources = {
  /** Every line that the command printed. */
  lines: string[];
  /** The JUnit XML that it wrote. */
  files: { path: string; text: string }[];
};

/** The report of one command, if it gave one, and why any of its files could not be read. */
export function readReport({ lines, files }: Sources): { report: Report | undefined; problems: string[] } {
  const problems: string[] = [];
  const written = files.map(({ path, text }): Report => {
    try {
      return readJunit(text);
    } catch (error) {
      problems.push(`The test report ${path} is not JUnit XML: ${(error as Error).message}`);
      return { tests: [], complete: false };
    }
  });
  const trimmed = lines.map((line) => line.trimEnd());
  const printed = () => joinReports([readTap, readNode, readGo, readCargo].flatMap((read) => read(trimmed)));
  // A runner may write its results both ways.
  return { report: joinReports(written) ?? printed(), problems };
}
