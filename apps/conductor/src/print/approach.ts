import { money, oneLine, printJson, warn } from "@nightloom/cli";
import type { Approach, Preview } from "@nightloom/dispatch";

/** Prints how an issue or a task would be run. */
export function printPreview(preview: Preview & { issue?: number }, { json }: { json?: boolean }): void {
  const { repo, issue, title, approach, wait } = preview;
  if (wait) warn(`It will wait for a model. ${wait}`);
  const heading = `${issue ? `${repo}#${issue}` : repo} ${oneLine(title)}`;
  if (json) printJson({ repo, issue, title, ...approach });
  else console.log([heading, ...approachLines(approach)].join("\n"));
}

/** How an issue would be run, one indented fact a line. */
export function approachLines(approach: Approach): string[] {
  const { models, cost, steps, candidates } = approach;
  return factLines([
    ...declarationFacts(approach),
    ...approach.leftOut.map((what) => ["left out", what]),
    ["steps", steps.join(", ")],
    ...(candidates > 1 ? [["candidates", `${candidates}, each a build of its own`]] : []),
    ...Object.entries(models).map(([role, { selector, reason }]) => [
      role,
      `${selector}${reason ? ` (${reason.replace(/\.$/, "")})` : ""}`,
    ]),
    [
      "cost",
      `${money(cost.low)} to ${money(cost.high)}, by ${cost.basis === "history" ? "past runs" : "the models' prices"}`,
    ],
  ]);
}

/** What admission read in an issue, as names and values. */
export function declarationFacts({
  chain,
  risk,
  signals,
  declarations,
}: Pick<Approach, "chain" | "risk" | "signals" | "declarations">): string[][] {
  const { lane, model } = declarations;
  const from = (at: "body" | number): string => (at === "body" ? "the body" : `comment ${at + 1}`);
  return [
    ["chain", chain],
    ["risk", `${risk}: ${signals.reasons.join(", ")}`],
    ["lane", lane ? `${lane.files.join(", ")} (from ${from(lane.at)})` : "none declared"],
    ...(model ? [["model", `${model.selector} (from ${from(model.at)})`]] : []),
  ];
}

export function factLines(facts: string[][]): string[] {
  return facts.map(([name = "", value = ""]) => `  ${name.padEnd(10)} ${oneLine(value)}`);
}
