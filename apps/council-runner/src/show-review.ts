import { duration, money, oneLine, paint, printable, table } from "@nightloom/cli";
import {
  type Claim,
  describePlace,
  describeRun,
  describeTally,
  type Finding,
  groupFindings,
  listCaveats,
  otherReports,
  type ReviewPlan,
  type ReviewResult,
} from "@nightloom/review";

const COLOURS = {
  ship: "green",
  fix: "yellow",
  rethink: "red",
  undecided: "magenta",
  blocker: "red",
  major: "yellow",
  minor: "cyan",
  nit: "dim",
} as const;

const indent = (text: string): string => printable(text).replace(/^/gm, "  ");
const headline = (claim: Claim): string =>
  oneLine(`${describePlace(claim)}${claim.file === undefined ? ":" : ""} ${claim.title}`);
const briefly = (heading: string, claims: Claim[]): string | false =>
  claims.length > 0 && [heading, ...claims.map((claim) => `  ${headline(claim)}`)].join("\n");
const notes = (messages: string[]): string =>
  messages.map((message) => `${paint("yellow", "note:")} ${oneLine(message)}`).join("\n");
const paragraphs = (...blocks: (string | false)[]): string => `${blocks.filter(Boolean).join("\n\n")}\n`;

function showStanding(finding: Finding): string {
  const { severity, title, evidence, suggestion, id } = finding;
  const lines = [
    `${paint(COLOURS[severity], severity)} ${paint("bold", headline(finding))}`,
    evidence !== title && indent(evidence),
    ...otherReports(finding).map(({ text }) => indent(`Another reviewer: ${text}`)),
    suggestion && indent(`Suggestion: ${suggestion}`),
    paint("dim", `  ${describeTally(finding)} · ${id}`),
  ];
  return lines.filter(Boolean).join("\n");
}

/** A review for a terminal. The verdict comes last, where the eye is. */
export function showReview(result: ReviewResult): string {
  const { groups, mended, unchecked } = groupFindings(result);
  const others = result.findings
    .filter((finding) => !finding.stands)
    .map(
      (finding) =>
        `  ${finding.severity} ${headline(finding)} ${paint("dim", `(${describeTally(finding)} · ${finding.id})`)}`,
    );
  const seats = result.seats.map(({ model, lens = "", state, rank, cost, ms }) => [
    oneLine(model),
    oneLine(lens),
    state,
    String(rank ?? ""),
    money(cost),
    duration(ms),
  ]);
  const outside = result.outside.map(({ id, rank }) => [oneLine(id), "", "from a file", String(rank ?? "")]);
  return paragraphs(
    ...groups.flatMap(({ heading, findings }) => [
      heading !== undefined && `${heading}:`,
      ...findings.map(showStanding),
    ]),
    briefly("Mended:", mended),
    briefly("Not checked again:", unchecked),
    others.length > 0 && ["Not upheld:", ...others].join("\n"),
    seats.length > 0 &&
      `${table(["SEAT", "LENS", "REPLIES", "RANK", "COST", "TIME"], [...seats, ...outside])}\n${oneLine(result.likeness)}`,
    notes(listCaveats(result)),
    `${paint(["bold", COLOURS[result.verdict]], `Verdict: ${result.verdict}.`)} ${oneLine(result.summary)}\n${paint("dim", oneLine(describeRun(result)))}`,
  );
}

/** What `--dry-run` shows. */
export function showPlan({
  subject,
  files,
  skipped,
  parts,
  seats,
  chair,
  likeness,
  estimate,
  maxCost,
  degradations,
}: ReviewPlan): string {
  const rows = seats.map(({ id, model, family, lens = "", fallbacks }) =>
    [id, model, family, lens, fallbacks.join(", ")].map((cell) => oneLine(cell, 60)),
  );
  const isShort = maxCost !== undefined && estimate.reserved > maxCost;
  return paragraphs(
    `Would review ${oneLine(subject)}: ${files.length} ${files.length === 1 ? "file" : "files"}${parts > 1 ? `, in ${parts} parts` : ""}.`,
    `${table(["SEAT", "MODEL", "FAMILY", "LENS", "FALLS BACK TO"], [...rows, ["chair", oneLine(chair ?? "none: the tally decides")]])}\n${oneLine(likeness)}`,
    notes([
      ...degradations.map(({ message }) => message),
      ...skipped.map(({ path, reason }) => `would skip ${path} (${reason})`),
    ]),
    `Estimate: about ${money(estimate.likely)}. To start, it reserves ${money(estimate.reserved)} of council.maxCost, ${money(maxCost ?? 0)}.`,
    isShort && "That is too little, so no call would be made. Raise it with --max-cost.",
  );
}
