// Replays public votes through five-judge panels: weights are fitted on half the items and scored on the rest.
import { readFileSync } from "node:fs";
import { learnJudges, weighVotes } from "@nightloom/council";
import { dataSet } from "@nightloom/testkit";
import { figure, target } from "./report.ts";

type Votes = Record<string, boolean | null>;
type Item = { id: string; truth: boolean; votes: Votes };
type Rule = (votes: Votes) => boolean;

const PANEL = 5;
const TRIALS = 300;
const FEW_LABELS = 50;

const SETS = [
  // Comments on one program are alike, so a program's comments all go to the same half.
  {
    name: "code votes",
    file: "votes-code-feedback.jsonl",
    goal: 0.67,
    group: ({ id }: Item) => id.split("-").at(-2),
  },
  { name: "LLMBar", file: "votes-llmbar.jsonl", goal: 0.78, group: ({ id }: Item) => id },
];

let state = 1;
function shuffled<T>(items: T[]): T[] {
  const keyed = items.map((item) => {
    state = (state * 48_271) % 2_147_483_647;
    return { item, key: state };
  });
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function score(rule: Rule, items: Item[]): { kept: number; balanced: number } {
  const share = (truth: boolean): number =>
    mean(items.filter((item) => item.truth === truth).map((item) => Number(rule(item.votes) === truth)));
  const kept = share(true);
  return { kept, balanced: (kept + share(false)) / 2 };
}

function weighted(history: Item[]): Rule {
  const record = learnJudges(history);
  return (votes) => weighVotes(votes, record) > 0;
}

function bestSingle(panel: string[], items: Item[]): Rule {
  const rules = panel.map((judge) => {
    const rule: Rule = (votes) => votes[judge] === true;
    return { rule, ...score(rule, items) };
  });
  return rules.reduce((best, each) => (each.balanced > best.balanced ? each : best)).rule;
}

function trial(groups: Item[][], judges: string[]) {
  const panel = shuffled(judges).slice(0, PANEL);
  const seen = (item: Item): Item => ({
    ...item,
    votes: Object.fromEntries(panel.map((judge) => [judge, item.votes[judge] ?? null])),
  });
  const order = shuffled(groups);
  const fitted = order
    .slice(0, order.length >> 1)
    .flat()
    .map(seen);
  const held = order
    .slice(order.length >> 1)
    .flat()
    .map(seen);
  const rules = {
    majority: weighted([]),
    "best single judge of the panel": bestSingle(panel, fitted),
    [`weighted, ${FEW_LABELS} labels`]: weighted(shuffled(fitted).slice(0, FEW_LABELS)),
    weighted: weighted(fitted),
  };
  return Object.entries(rules).map(([name, rule]) => ({ name, ...score(rule, held) }));
}

for (const { name, file, goal, group } of SETS) {
  const data = dataSet(file);
  if (data.absent) {
    figure(name, `not run ${data.note}`);
    continue;
  }
  const items: Item[] = readFileSync(data.path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const groups = [...Map.groupBy(items, group).values()];
  const trials = Array.from({ length: TRIALS }, () => trial(groups, Object.keys(items[0]?.votes ?? {})));
  for (const [rule, scores] of Map.groupBy(trials.flat(), (each) => each.name)) {
    const balanced = mean(scores.map((each) => each.balanced));
    const kept = mean(scores.map((each) => each.kept));
    figure(
      `${name}, ${rule}`,
      `balanced accuracy ${balanced.toFixed(3)}, keeps ${(kept * 100).toFixed(1)}% of the true items`,
    );
    if (rule === "weighted")
      target(`${name}, balanced accuracy over ${TRIALS} panels`, balanced, { atLeast: goal });
  }
}
