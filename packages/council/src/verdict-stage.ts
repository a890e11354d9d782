import type { Calls } from "./calls.ts";
import { blindFinding, blindVotes } from "./judgement-stage.ts";
import type { Model } from "./models.ts";
import type { CouncilOutcome, Finding } from "./outcome.ts";
import type { Layout } from "./plan-council.ts";
import { type Prompt, showTallied, verdictPrompt } from "./prompts.ts";
import { readVerdictReply } from "./replies.ts";
import { pack } from "./split-material.ts";
import { verdictOfTally } from "./tally.ts";

export type Decision = Pick<CouncilOutcome, "verdict" | "summary" | "decidedBy" | "undecided">;

/** The tally as the chair sees it, with the material too where both fit. */
export function briefChair(layout: Layout, findings: Finding[], blind: (text: string) => string): Prompt {
  const size = Buffer.byteLength;
  const tallied = findings.map((each, at) =>
    showTallied(`F${at + 1}`, blindFinding(each, blind), blindVotes(each, blind)),
  );
  const whole = layout.parts.length === 1 ? layout.parts[0]?.text : undefined;
  const fits = whole !== undefined && size(whole + tallied.join("\n")) <= layout.verdictRoom;
  const material = fits
    ? whole
    : `${layout.briefing}\n\nThe reviewers read all of the material; it is too large to show here.`;
  const [shown = []] = pack(
    tallied,
    layout.verdictRoom - size(material),
    (line) => size(line) + (fits ? 0 : 1),
  );
  return verdictPrompt(material, shown, tallied.length - shown.length);
}

/** Asks the chair, then a stand-in; failing both, the tally decides. No one can ship a blocker that was upheld. */
export async function decide(
  calls: Calls,
  prompt: Prompt,
  findings: Finding[],
  { chair, standIns = [] }: { chair?: Model; standIns?: Model[] },
): Promise<Decision> {
  const standIn = standIns.find(({ id }) => !calls.taken.has(id));
  for (const [kind, model] of [
    ["chair", chair],
    ["stand-in", standIn],
  ] as const) {
    if (!model) continue;
    const response = await calls.put(calls.seat({ id: kind, model }), {
      ...prompt,
      read: readVerdictReply,
    });
    if (!("value" in response)) continue;
    if (kind === "stand-in") calls.note("chair", `${model.id}, which held no seat, stood in as chair`);

    const { verdict, summary } = response.value;
    const blocker = findings.find(rulesOutShip);
    const overruled = verdict === "ship" && blocker !== undefined;
    const decidedBy = { kind, model: model.id, overruled };
    if (!overruled) return { verdict, summary: summary || summarise(findings), decidedBy };
    calls.note(
      "chair",
      `${model.id} said ship, which ${blocker.status === "confirmed" ? "a confirmed" : "an undisputed"} blocker rules out`,
    );
    return { verdict: "fix", summary: summarise(findings), decidedBy };
  }
  if (chair) calls.note("chair", "no chair answered, so the tally decided");
  return { verdict: verdictOfTally(findings), summary: summarise(findings), decidedBy: { kind: "tally" } };
}

const rulesOutShip = ({ severity, status }: Finding): boolean =>
  severity === "blocker" && (status === "confirmed" || status === "singleton");

function summarise(findings: Finding[]): string {
  const [gravest, ...others] = findings.filter(({ stands }) => stands);
  if (!gravest) return "No finding stands.";
  const count =
    others.length === 0 ? "One finding stands" : `${others.length + 1} findings stand, the gravest being`;
  return `${count}: ${gravest.title} (${gravest.severity}).`;
}
