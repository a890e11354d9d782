import { writeBriefing } from "./briefing.ts";
import { checkAgenda } from "./check-options.ts";
import type { Exhibit, Material } from "./material.ts";
import {
  BYTES_PER_TOKEN,
  contextOf,
  countTokens,
  type Model,
  priceOf,
  replyTokens,
  type Seat,
} from "./models.ts";
import type { EarlierFinding } from "./outcome.ts";
import { reviewPrompt } from "./prompts.ts";
import { pickRelated, showFiles, splitFiles } from "./split-material.ts";
import { fence } from "./text.ts";

/** Who sits, and on what. */
export type Agenda = {
  material: Material;
  seats: Seat[];
  /** Left out: the tally decides. */
  chair?: Model;
  /** The longest reply, in tokens. Left out: 4,000, or 12,000 for a reasoning model. */
  maxTokens?: number;
};

/** As much of the material as every seat can read at once. */
export type Part = {
  files: Exhibit[];
  earlier: EarlierFinding[];
  text: string;
  /** Left out where there is only one part. */
  place?: { number: number; of: number };
};

/** What a review would take. */
export type CouncilPlan = {
  /** How many pieces the material is split into. */
  parts: number;
  /** US dollars. Unless `maxCost` covers `reserved`, the most that reviews and verdict can cost, no call is made. */
  estimate: { likely: number; reserved: number };
};

/** How the material will be read, and what that may cost in US dollars. */
export type Layout = {
  parts: Part[];
  /** The task, notes and background alone. */
  briefing: string;
  /** Which of them were too long to show whole. */
  clipped: string[];
  /** Bytes that a judge's request has for findings. */
  findingsRoom: number;
  /** Bytes that the chair's request has for material and findings. */
  verdictRoom: number;
  /** `reviews` and `verdict` are the most that those stages can cost without repairs; `likely` is for all stages. */
  estimate: { reviews: number; verdict: number; likely: number };
};

/** Models read a long prompt less closely, however large their context. */
const MAX_PART_TOKENS = 40_000;
const MIN_PART_TOKENS = 300;
/** The fixed words of any prompt. */
const RULES_TOKENS = 1500;
/** The most that a part shows of the code that uses it. */
const RELATED_TOKENS = 8000;
const TALLY_TOKENS = 6000;
const LIKELY_REPLY_TOKENS = 800;

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** Splits the material to fit the smallest seat, and prices the review. It asks no model. */
export function planCouncil(agenda: Agenda): CouncilPlan {
  checkAgenda(agenda);
  const { parts, estimate } = layOut(agenda);
  const { likely, reviews, verdict } = estimate;
  if (parts.length === 0) return { parts: 0, estimate: { likely: 0, reserved: 0 } };
  return { parts: parts.length, estimate: { likely, reserved: reviews + verdict } };
}

export function layOut({ material, seats, chair, maxTokens }: Agenda): Layout {
  const models = seats.map((seat) => seat.model);
  const reply = (model: Model): number => replyTokens(model, maxTokens);
  // Beside the material there must be room for findings, for a failed reply and for the next one.
  const free = Math.min(...models.map((model) => contextOf(model) - 3 * reply(model))) - RULES_TOKENS;
  const share = Math.max(MIN_PART_TOKENS, Math.min(8000, free / 4)) * BYTES_PER_TOKEN;
  const { briefing, clipped } = writeBriefing(material, Math.floor(share));
  const room = Math.max(MIN_PART_TOKENS, Math.min(MAX_PART_TOKENS, free - countTokens(briefing)));
  const groups = splitFiles(material.files, room * BYTES_PER_TOKEN);
  const parts = toParts(groups, material, briefing, free - countTokens(briefing));

  const reviews = seats.flatMap(({ model, lens }) =>
    parts.map((part) => {
      const { system, prompt } = reviewPrompt(part.text, {
        lens,
        earlier: part.earlier,
        wrong: material.wrongFindings,
      });
      return { model, input: countTokens(system + prompt) };
    }),
  );
  const shown = countTokens(parts.length === 1 ? (parts[0]?.text ?? "") : briefing);
  const chairFree = chair ? contextOf(chair) - 2 * reply(chair) - RULES_TOKENS : Number.POSITIVE_INFINITY;
  const chairTokens = Math.min(shown + TALLY_TOKENS, chairFree);
  const likely = (model: Model, input: number) =>
    priceOf(model, input, Math.min(LIKELY_REPLY_TOKENS, reply(model)));
  return {
    parts,
    briefing,
    clipped,
    findingsRoom: Math.min(TALLY_TOKENS, ...models.map(reply)) * BYTES_PER_TOKEN,
    verdictRoom: chairTokens * BYTES_PER_TOKEN,
    estimate: {
      reviews: sum(reviews.map(({ model, input }) => priceOf(model, input, reply(model)))),
      verdict: chair ? priceOf(chair, chairTokens + RULES_TOKENS, reply(chair)) : 0,
      likely:
        2 * sum(reviews.map(({ model, input }) => likely(model, input))) +
        (chair ? likely(chair, shown + RULES_TOKENS) : 0),
    },
  };
}

function toParts(
  groups: Exhibit[][],
  { earlierFindings = [] }: Material,
  briefing: string,
  freeTokens: number,
): Part[] {
  const homeOf = ({ file, line = 1 }: EarlierFinding): number => {
    const starts = (files: Exhibit[], before: number) =>
      files.some(({ path, lines }) => path === file && (lines[0]?.number ?? 0) <= before);
    const last = groups.findLastIndex((files) => starts(files, line));
    return last >= 0
      ? last
      : Math.max(
          0,
          groups.findIndex((files) => starts(files, Number.POSITIVE_INFINITY)),
        );
  };
  const earlier = Map.groupBy(earlierFindings, homeOf);
  return groups.map((files, at) => {
    const heading =
      groups.length === 1
        ? "The material:"
        : `Part ${at + 1} of ${groups.length} of the material. The rest is reviewed separately, so what seems missing may be there:`;
    const change = showFiles(files);
    const spare = Math.min(RELATED_TOKENS, freeTokens - countTokens(change));
    const related = showFiles(pickRelated(files, spare * BYTES_PER_TOKEN));
    const sections = [
      briefing,
      `${heading}\n${fence("change", change)}`,
      related && `Unchanged code that uses what changed:\n${fence("related", related)}`,
    ];
    const text = sections.filter(Boolean).join("\n\n");
    const place = groups.length > 1 ? { number: at + 1, of: groups.length } : undefined;
    return { files, earlier: earlier.get(at) ?? [], text, place };
  });
}
