// What one review of a branch hands on to the next. Pure: the caller keeps it in a file or on a pull request.
import { type EarlierFinding, type Finding, SEVERITIES } from "@nightloom/council";
import { z } from "zod";
import type { Change } from "./change.ts";
import type { ReviewResult } from "./review-result.ts";

const entry = z.object({
  id: z.string(),
  /** `past`: mended, or never upheld. It is kept, since a person may still mark it wrong. */
  state: z.enum(["standing", "past", "wrong"]),
  file: z.string().optional(),
  line: z.number().optional(),
  severity: z.enum(SEVERITIES),
  title: z.string(),
  evidence: z.string(),
  excerpt: z.array(z.object({ mark: z.enum(["+", "-", " "]), number: z.number(), text: z.string() })),
});

const schema = z.object({ scope: z.string().optional(), findings: z.array(entry) });

/** The findings of a branch, those that matter most first. `scope` is that of its last decided review. */
export type Memory = z.output<typeof schema>;

const MAX_FINDINGS = 200;
const LONGEST_EVIDENCE = 1200;
const ORDER = ["standing", "wrong", "past"];

/** Reads a memory from JSON. Throws if it is damaged. */
export const parseMemory = (json: string): Memory => schema.parse(JSON.parse(json));

/** As much of a finding as a later review needs, with the evidence of all its authors. */
export function toEarlierFinding(finding: Finding): Omit<Memory["findings"][number], "state"> {
  const { id, file, line, severity, title, reports, excerpt } = finding;
  const evidence = [...new Set(reports.map((report) => report.evidence))]
    .join("\n")
    .slice(0, LONGEST_EVIDENCE);
  const code = excerpt.filter(({ number }) => number === line).slice(-1);
  return { id, file, line, severity, title, evidence, excerpt: code };
}

/** Applies what people have said, by finding id: `true` for real, and `false` for wrong. */
export function applyMarks(memory: Memory, marks: Map<string, boolean>): Memory {
  const findings = memory.findings.map((finding) => {
    const isReal = marks.get(finding.id);
    if (isReal === false) return { ...finding, state: "wrong" as const };
    return isReal && finding.state === "wrong" ? { ...finding, state: "standing" as const } : finding;
  });
  return { ...memory, findings };
}

/** What the next review is told. Findings of another scope, such as the index, are not its to check. */
export function recall(memory: Memory, scope?: string): Pick<Change, "earlierFindings" | "wrongFindings"> {
  const having = (wanted: string): EarlierFinding[] =>
    memory.findings.filter(({ state }) => state === wanted).map(({ state: _, ...finding }) => finding);
  const isSameScope = scope !== undefined && scope === memory.scope;
  // That one change needed no test says nothing about the next change on the same branch.
  const holds = ({ file }: EarlierFinding): boolean =>
    file !== undefined || isSameScope || scope === undefined;
  return {
    earlierFindings: isSameScope ? having("standing") : [],
    wrongFindings: having("wrong").filter(holds),
  };
}

/** The memory after a review. One without a verdict or a scope changes nothing of what stands. */
export function remember(memory: Memory, result: ReviewResult, scope?: string): Memory {
  const replaces = result.verdict !== "undecided" && scope !== undefined;
  const old = new Map(memory.findings.map((finding) => [finding.id, finding]));
  const stateOf = (id: string, stands: boolean): Memory["findings"][number]["state"] => {
    const before = old.get(id)?.state ?? "past";
    if (before === "wrong" || !replaces) return before;
    return stands ? "standing" : "past";
  };
  const fresh = result.findings.map((each) => ({
    ...toEarlierFinding(each),
    state: stateOf(each.id, each.stands),
  }));
  const kept = memory.findings
    .filter(({ id }) => !fresh.some((each) => each.id === id))
    .filter(({ file }) => file !== undefined || !replaces || scope === memory.scope)
    .map((each) => ({ ...each, state: stateOf(each.id, false) }));
  const findings = [...fresh, ...kept].sort((a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state));
  return { scope: replaces ? scope : memory.scope, findings: findings.slice(0, MAX_FINDINGS) };
}
