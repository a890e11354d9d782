import type { EarlierFinding } from "./outcome.ts";

/** A line as the council sees it. A removed line has the number of the line that took its place. */
export type Line = { mark: "+" | "-" | " "; number: number; text: string };

/** One file of the material: the lines that changed, and those around them. */
export type Exhibit = {
  path: string;
  /** What happened to the file as a whole, such as "renamed from old.ts". */
  notes: string[];
  binary: boolean;
  lines: Line[];
  /** Unchanged code that uses what changed here, most useful first. It is shown as far as there is room. */
  related?: Exhibit[];
};

/** More for the seats to know, such as what the tests said. */
export type Background = { title: string; text: string };

/** The note on a file in the middle of which its diff ends. */
export const CUT_OFF = "cut off";

/** What a council reads. All of it is treated as data, never as instructions. */
export type Material = {
  files: Exhibit[];
  /** What the change is meant to do. */
  task?: string;
  /** The repository's own advice to reviewers. */
  notes?: string;
  /** Files that are part of the change, but are shown by name only. */
  skipped?: string[];
  /** What the previous review wanted fixed. */
  earlierFindings?: EarlierFinding[];
  /** What a person has said is no fault. A finding that repeats one is left out. */
  wrongFindings?: EarlierFinding[];
  background?: Background[];
};

/** Input that the user can mend. */
export class MaterialError extends Error {
  override readonly name = "MaterialError";
  readonly badInput = true;
}

/** Shows a whole text, such as a design document, as an exhibit. */
export function exhibitOfText(path: string, text: string): Exhibit {
  const binary = text.includes("\0");
  const lines = binary || text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
  return {
    path,
    notes: ["whole file"],
    binary,
    lines: lines.map((line, index) => ({ mark: " ", number: index + 1, text: line })),
  };
}
