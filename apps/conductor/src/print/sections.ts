// The parts that pages for the terminal are made of.
import { advice, money, oneLine, paint, printable, table } from "@nightloom/cli";
import type { ModelSpend, Report } from "@nightloom/dispatch";

const MOST_QUOTED_LINES = 40;
const MOST_MODELS = 8;

/** A heading over its lines, or nothing when there are none. */
export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [[paint("bold", heading), ...lines].join("\n  ")] : [];
}

/** The end of a program's or a model's text, marked so that no line can pass for one of ours. */
export function quotedLines(text: string): string[] {
  const lines = text.trim() ? printable(text.trimEnd()).split("\n") : [];
  const cut = lines.length - MOST_QUOTED_LINES;
  return [
    ...(cut > 0 ? [paint("dim", `  (--json has the ${cut} lines before these)`)] : []),
    ...lines.slice(-MOST_QUOTED_LINES).map((line) => `  | ${line.trimEnd()}`),
  ];
}

export function spendLines(spend: ModelSpend[]): string[] {
  if (spend.length === 0) return ["No call went through the gateway."];
  // A refresh probes every model that a provider lists.
  const dearest = spend.toSorted((a, b) => b.cost - a.cost);
  const rest = dearest.splice(MOST_MODELS);
  const restCost = money(rest.reduce((sum, { cost }) => sum + cost, 0));
  const rows = dearest.map(({ model, calls, input, cachedInput, cacheWrite, output, cost, estimated }) => [
    oneLine(model),
    ...[calls, input + cachedInput + cacheWrite, output].map(String),
    estimated > 0 ? `${money(cost)} (${money(estimated)} estimated)` : money(cost),
  ]);
  return [
    ...table(["MODEL", "CALLS", "TOKENS IN", "OUT", "COST"], rows).split("\n"),
    ...(rest.length > 0 ? [`and ${rest.length} more, for ${restCost}; --json lists them.`] : []),
  ];
}

/** Says who is conducting, and what is paused. */
export function conductorLine({ running, paused }: Report["conductor"], inFleet = 0): string {
  const who =
    inFleet > 1 ? `${inFleet} conductors are running.` : `${running ? "A" : "No"} conductor is running.`;
  if (!paused.all && paused.repos.length === 0) return who;
  const work = paused.all ? "All work" : `Work on ${paused.repos.join(", ")}`;
  return advice(`${who} ${work} is paused until "conductor resume".`);
}
