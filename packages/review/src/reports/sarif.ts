import { describePlace, type Finding, SEVERITIES } from "@nightloom/council";
import type { Log, Result, Run } from "sarif";
import type { ReviewResult } from "../review-result.ts";
import { describeTally, listCaveats, otherReports } from "./wording.ts";

const LEVELS = { blocker: "error", major: "error", minor: "warning", nit: "note" } as const;

/** SARIF reads brackets as a link, and braces as a placeholder. */
const message = (text: string) => ({ text: text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") });

const MEANINGS = {
  blocker:
    "The change must not be merged: it breaks normal use, loses data, opens a security hole, or does not do its task.",
  major: "A real fault in a plausible case, which should be fixed before the change is merged.",
  minor: "A small fault that can wait.",
  nit: "A matter of taste.",
};

const HELP =
  "Several models reviewed the change and judged each other's findings. Check the evidence and fix the fault. If it is no fault, run: council mark ID wrong";

/** GitHub shows no result without a location, so one that has none is put at the top of the first changed file. */
function resultOf(finding: Finding, firstFile = "."): Result {
  const { id, severity, title, evidence, suggestion, status, agree, dispute, unplaced } = finding;
  const { file = firstFile, line = 1 } = unplaced ? {} : finding;
  const uri = file.toWellFormed().split("/").map(encodeURIComponent).join("/");
  const paragraphs = [
    title,
    evidence,
    ...otherReports(finding).map(({ text }) => text),
    suggestion,
    (unplaced || finding.file === undefined) && `It is about ${describePlace(finding)}.`,
    `(${describeTally(finding)}; id ${id})`,
  ];
  return {
    ruleId: `council/${severity}`,
    level: finding.stands ? LEVELS[severity] : "note",
    message: message([...new Set(paragraphs)].filter(Boolean).join("\n\n")),
    locations: [
      { physicalLocation: { artifactLocation: { uri }, region: { startLine: Math.max(1, line) } } },
    ],
    properties: { id, status, agree, dispute },
  };
}

/** A review as SARIF 2.1.0. Refuted findings are left out, and those that do not stand are notes. */
export function renderSarif(result: ReviewResult): string {
  const rules = SEVERITIES.map((severity) => ({
    id: `council/${severity}`,
    shortDescription: { text: `A ${severity} finding of the council` },
    fullDescription: { text: MEANINGS[severity] },
    help: { text: HELP },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const run: Run = {
    tool: { driver: { name: "Nightloom council", rules } },
    invocations: [
      {
        executionSuccessful: result.verdict !== "undecided",
        toolExecutionNotifications: listCaveats(result).map((caveat) => ({
          level: "warning",
          message: message(caveat),
        })),
      },
    ],
    results: result.findings
      .filter(({ status }) => status !== "disputed" && status !== "withdrawn")
      .map((finding) => resultOf(finding, result.files[0])),
    properties: {
      verdict: result.verdict,
      summary: result.summary,
      cost: result.cost,
      gateway: result.gateway,
    },
  };
  const log: Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [run],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}
