import type { Finding } from "@nightloom/council";

/** A known fault. A finding at any of its places, each `FILE:LINE`, has found it. */
export type Fault = { places: string[] };

const SLACK = 3;

function isAt({ file, line, unplaced }: Finding, place: string): boolean {
  const [, path, number] = /^(.*):(\d+)$/.exec(place) ?? [];
  return !unplaced && file === path && line !== undefined && Math.abs(line - Number(number)) <= SLACK;
}

/** Counts by place alone: it cannot tell whether a finding in the right place says the right thing. */
export function score(faults: Fault[], findings: Finding[]) {
  const standing = findings.filter(({ stands }) => stands);
  const matches = (finding: Finding, { places }: Fault): boolean =>
    places.some((place) => isAt(finding, place));
  return {
    known: faults.length,
    found: faults.filter((fault) => standing.some((finding) => matches(finding, fault))).length,
    reported: standing.length,
    right: standing.filter((finding) => faults.some((fault) => matches(finding, fault))).length,
  };
}
