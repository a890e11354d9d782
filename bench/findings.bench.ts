// Replays real tools' findings through the council's merging and tally. Odd lines are for fitting, even ones for the report.
import { readFileSync } from "node:fs";
import { type Ask, exhibitOfText, holdCouncil } from "@nightloom/council";
import { councilReply, dataSet } from "@nightloom/testkit";
import { figure, target } from "./report.ts";

type Comment = { tool: string; text: string; golden: string | null; also?: string[] };
type Pull = { golden: unknown[]; findings: Comment[] };
/** One finding of the council, as the comments that were merged into it. */
type Group = { comments: Comment[]; isConfirmed: boolean };
type Score = { precision: number; recall: number; f1: number };

const SAMPLED_PANELS = 40;

/** Each tool is a seat. The data has no votes, so judges are neutral, and only a second seat confirms a finding. */
async function replay({ findings: comments }: Pull, panel: string[]): Promise<Group[]> {
  const ask: Ask = async ({ model, prompt }) => {
    const own = comments.filter(({ tool }) => tool === model);
    const findings = own.map(({ text }) => ({ title: text, severity: "minor" as const }));
    return { kind: "answered", text: councilReply(prompt, { findings, vote: "neutral" }), cost: 0 };
  };
  const { findings } = await holdCouncil({
    material: { files: [exhibitOfText("change", "The data holds no code.")] },
    seats: panel.map((id) => ({ id, model: { id, family: id } })),
    ask,
  });
  return findings.map(({ reports, status }) => ({
    comments: reports.flatMap(({ author, evidence }) =>
      comments.filter(({ tool, text }) => tool === author && text.trim() === evidence),
    ),
    isConfirmed: status === "confirmed",
  }));
}

/** As the source scores a tool: each known fault counts once, and each finding that matches none is false. */
function score(pulls: Pull[], reported: Comment[][][]): Score {
  const faultsOf = (group: Comment[]) =>
    group.flatMap(({ golden, also = [] }) => (golden ? [golden, ...also] : []));
  const found = reported.reduce((sum, groups) => sum + new Set(groups.flatMap(faultsOf)).size, 0);
  const unmatched = reported.flat().filter((group) => faultsOf(group).length === 0).length;
  const known = pulls.flatMap(({ golden }) => golden).length;
  return {
    precision: found / (found + unmatched),
    recall: found / known,
    f1: (2 * found) / (found + unmatched + known),
  };
}

function scoreTool(pulls: Pull[], name: string): Score {
  const alone = ({ findings }: Pull) =>
    findings.filter(({ tool }) => tool === name).map((comment) => [comment]);
  return score(pulls, pulls.map(alone));
}

async function scorePanel(pulls: Pull[], panel: string[]): Promise<Score> {
  const reviews = await Promise.all(pulls.map((pull) => replay(pull, panel)));
  const confirmed = (groups: Group[]) =>
    groups.filter((group) => group.isConfirmed).map((group) => group.comments);
  return score(pulls, reviews.map(confirmed));
}

/** Pairs of two tools' comments that both match a known fault. Nothing is known of the others. */
function labelledPairs(comments: Comment[]): { isDuplicate: boolean }[] {
  const labelled = comments.filter(({ golden }) => golden);
  return labelled.flatMap((a, at) =>
    labelled.slice(0, at).flatMap((b) => (a.tool === b.tool ? [] : [{ isDuplicate: a.golden === b.golden }])),
  );
}

const percent = (share: number): string => (share * 100).toFixed(1);
const show = ({ precision, recall, f1 }: Score): string =>
  `precision ${percent(precision)}, recall ${percent(recall)}, F1 ${percent(f1)}`;

let state = 1;
function sample(tools: string[], size: number): string[] {
  const left = [...tools];
  return Array.from({ length: size }).flatMap(() => {
    state = (state * 48_271) % 2_147_483_647;
    return left.splice(state % left.length, 1);
  });
}

async function run(pulls: Pull[]): Promise<void> {
  const fitted = pulls.filter((_, at) => at % 2 === 0);
  const held = pulls.filter((_, at) => at % 2 === 1);
  const tools = [...new Set(pulls.flatMap(({ findings }) => findings.map(({ tool }) => tool)))];

  const groups = (await Promise.all(held.map((pull) => replay(pull, tools)))).flat();
  const merged = groups.flatMap(({ comments }) => labelledPairs(comments));
  const right = merged.filter(({ isDuplicate }) => isDuplicate).length;
  const duplicates = held
    .flatMap(({ findings }) => labelledPairs(findings))
    .filter((pair) => pair.isDuplicate);
  target(`share of ${duplicates.length} duplicate pairs merged`, right / duplicates.length, { atLeast: 0.6 });
  target("share of merges that are right", right / merged.length, { atLeast: 0.97 });

  const ranked = (some: Pull[]) => tools.toSorted((a, b) => scoreTool(some, b).f1 - scoreTool(some, a).f1);
  const [best = ""] = ranked(held);
  figure(`best single tool (${best})`, show(scoreTool(held, best)));
  figure("the same, on all lines", show(scoreTool(pulls, best)));
  for (const size of [3, 5]) {
    const panel = ranked(fitted).slice(0, size);
    const chosen = await scorePanel(held, panel);
    figure(`the ${size} best tools of the odd lines (${panel.join(", ")})`, show(chosen));
    if (size === 5)
      target("their F1 over the best tool's", chosen.f1 / scoreTool(held, best).f1, { atLeast: 1 });

    let [ofPanels, ofBestMembers] = [0, 0];
    for (let trial = 0; trial < SAMPLED_PANELS; trial++) {
      const drawn = sample(tools, size);
      ofPanels += (await scorePanel(held, drawn)).f1 / SAMPLED_PANELS;
      ofBestMembers += Math.max(...drawn.map((tool) => scoreTool(held, tool).f1)) / SAMPLED_PANELS;
    }
    figure(
      `${SAMPLED_PANELS} random panels of ${size}`,
      `mean F1 ${percent(ofPanels)}; their best members, ${percent(ofBestMembers)}`,
    );
  }
}

const data = dataSet("review-findings.jsonl");
if (data.absent) figure("findings", `not run ${data.note}`);
else
  await run(
    readFileSync(data.path, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
