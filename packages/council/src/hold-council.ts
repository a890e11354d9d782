import { nameRemover, namesOf } from "./blind.ts";
import { type CallOptions, Calls } from "./calls.ts";
import { checkOptions } from "./check-options.ts";
import { type Collected, collectFindings, followUp } from "./collect-findings.ts";
import { explainGap, findReadingGap, findVotingGap, QUORUM } from "./find-gap.ts";
import { type Hearing, judge } from "./judgement-stage.ts";
import type { JudgeRecord } from "./judges.ts";
import { CUT_OFF, type Material } from "./material.ts";
import type { Model } from "./models.ts";
import type { CouncilOutcome, Finding, SeatRecord, Stint, Undecided } from "./outcome.ts";
import { type Agenda, type Layout, layOut } from "./plan-council.ts";
import { rebut } from "./rebuttal-stage.ts";
import { isUsable, type OutsideReview, type Reviewer, review } from "./review-stage.ts";
import { byImportance, type Candidate, isSettled, rankAuthors, tally } from "./tally.ts";
import { digest, money } from "./text.ts";
import { briefChair, type Decision, decide } from "./verdict-stage.ts";

/** Who sits, on what, and how the models are reached. */
export type CouncilOptions = Agenda &
  CallOptions & {
    /** Who may chair if the chair fails, most reliable first. The first that holds no seat is asked. */
    standIns?: Model[];
    outside?: OutsideReview[];
    /** Whether authors may answer on contested findings, before a second vote. */
    rebuttal?: boolean;
    /** From `learnJudges`, keyed by model id. */
    judges?: JudgeRecord;
    /** Orders what each judge sees. Left out: a hash of the material. */
    seed?: string;
  };

type Deliberation = { findings: Finding[]; rankings: string[][] };

/** Has the seats review the material and judge each other blind, and gives the verdict. A model's failure never throws. */
export async function holdCouncil(options: CouncilOptions): Promise<CouncilOutcome> {
  checkOptions(options);
  const layout = layOut(options);
  const ended = endAtOnce(options, layout);
  if (ended) return withoutCalls(ended, options.material);

  const calls = new Calls(options, options.maxTokens);
  noteWhatIsCut(calls, options.material, layout);
  return runStages(calls, options, layout).finally(() => calls.close());
}

async function runStages(calls: Calls, options: CouncilOptions, layout: Layout): Promise<CouncilOutcome> {
  const { material, seats, chair, outside = [], signal } = options;
  const { budget } = calls;
  if (chair) calls.taken.add(chair.id);
  budget.keptBack = layout.estimate.verdict;
  const sources = {
    files: withRelated(material),
    skipped: material.skipped ?? [],
    repository: calls.repository,
  };
  const speakers = seats.map((seat) => calls.seat(seat));
  const reviewers = await Promise.all(
    speakers.map((speaker) =>
      review(calls, speaker, layout.parts, { sources, wrong: material.wrongFindings }),
    ),
  );

  const texts = layout.parts.map(({ text }) => text);
  const seed = options.seed ?? digest(...texts);
  const collected = await collectFindings({
    parts: layout.parts,
    reviewers,
    outside,
    material,
    sources,
    seed,
  });
  const unread = findReadingGap(collected.parts);
  // Without a quorum there can be no verdict, so votes would be money lost.
  const judges = unread ? [] : reviewers.filter(isUsable);
  const voting = { ...options, seed, room: layout.findingsRoom };
  const { findings, rankings } = await deliberate(calls, judges, collected, voting);

  const gap = unread ?? findVotingGap(findings);
  let decision = gap ? undecided(explainGap(gap, calls.failures)) : undefined;
  if (!decision && !signal?.aborted) {
    budget.keptBack = 0;
    const names = speakers.flatMap(({ model }) => namesOf(model));
    const prompt = briefChair(layout, findings, nameRemover(names, texts.join()));
    decision = await decide(calls, prompt, findings, options);
  }
  if (!decision || calls.failures.some(({ cause }) => cause === "interrupted")) {
    decision = undecided({ cause: "interrupted", detail: "The review was interrupted" });
  }
  if (budget.spent > budget.limit) {
    const passed = `the review cost ${money(budget.spent)}, more than maxCost of ${money(budget.limit)}`;
    calls.note(
      "refusal",
      `${passed}; only a model's true price shows what a call can cost before it is made`,
    );
  }

  const ranked = [...judges.map(({ speaker }) => speaker.id), ...(unread ? [] : outside.map(({ id }) => id))];
  const ranks = rankAuthors(ranked, rankings, findings);
  const uncovered = collected.parts.filter(({ readers }) => readers < QUORUM).flatMap(({ files }) => files);
  return {
    ...decision,
    findings,
    dismissed: collected.dismissed,
    earlier: collected.earlier.map(({ claim, readers, candidate }) => {
      const status = findings.find(({ id }) => id === candidate?.id)?.status;
      if (!status) return followUp(claim, readers < QUORUM ? "unchecked" : "fixed");
      return followUp(claim, status === "disputed" || status === "withdrawn" ? "fixed" : "open");
    }),
    seats: reviewers.map((reviewer) => recordOf(reviewer, ranks, calls.stints)),
    stints: calls.stints,
    outside: outside.map(({ id, summary }) => ({ id, summary, rank: ranks.get(id) })),
    uncovered: [...new Set(uncovered.map(({ path }) => path))],
    degradations: calls.degradations,
    cost: budget.spent,
  };
}

const withRelated = ({ files }: Material): Material["files"] => [
  ...files,
  ...files.flatMap(({ related = [] }) => related),
];

function noteWhatIsCut(calls: Calls, { files }: Material, { clipped }: Layout): void {
  for (const what of clipped)
    calls.note("record", `the seats saw only the start of the ${what}, for lack of room`);
  const last = files.at(-1);
  if (!last?.notes.includes(CUT_OFF)) return;
  calls.note(
    "record",
    `the diff ends in the middle of ${last.path}, so the change may hold more than was read`,
  );
}

function withoutCalls(decision: Decision, { files, earlierFindings = [] }: Material): CouncilOutcome {
  return {
    ...decision,
    findings: [],
    dismissed: 0,
    earlier: earlierFindings.map((claim) => followUp(claim, "unchecked")),
    seats: [],
    stints: [],
    outside: [],
    uncovered: files.map(({ path }) => path),
    degradations: [],
    cost: 0,
  };
}

function undecided(why: Undecided): Decision {
  return { verdict: "undecided", summary: `${why.detail}.`, undecided: why, decidedBy: { kind: "tally" } };
}

/** The decisions that need no call. */
function endAtOnce({ material, seats, maxCost }: CouncilOptions, { estimate }: Layout): Decision | undefined {
  const isBlank = ({ notes, binary, lines }: Material["files"][number]): boolean =>
    notes.includes("whole file") && !binary && lines.every(({ text }) => text.trim() === "");
  if (material.files.every(isBlank)) {
    return material.skipped?.length
      ? undecided({ cause: "other", detail: "Every file of the change was skipped, so none of it was read" })
      : undecided({ cause: "empty", detail: "The change is empty, so there is nothing to review" });
  }
  if (seats.length < QUORUM) {
    return undecided({
      cause: "other",
      detail: `A council needs two seats, and ${seats.length} could be filled`,
    });
  }
  const needed = estimate.reviews + estimate.verdict;
  if (maxCost === undefined || needed <= maxCost) return undefined;
  const detail = `The reviews and the verdict could cost ${money(needed)}, more than maxCost of ${money(maxCost)}, so no call was made`;
  return undecided({ cause: "budget", detail });
}

async function deliberate(
  calls: Calls,
  judges: Reviewer[],
  { parts, blind }: Collected,
  options: CouncilOptions & { seed: string; room: number },
): Promise<Deliberation> {
  const voters = new Map(judges.map(({ speaker }) => [speaker.id, speaker.model.id]));
  const record = options.judges ?? {};
  const count = (candidate: Candidate): Finding => tally(candidate, voters, record);
  const hearings = (ranks: boolean, isHeard: (candidate: Candidate) => boolean): Hearing[] =>
    parts.map((part) => ({ part, blind, ranks, candidates: part.candidates.filter(isHeard) }));

  const open = hearings(true, (candidate) => !isSettled(candidate, voters, record));
  const rankings = await judge(calls, judges, open, options);
  if (options.rebuttal) {
    const contested = hearings(false, (candidate) => count(candidate).status === "contested");
    await judge(calls, judges, await rebut(calls, judges, contested), options);
  }
  return { findings: parts.flatMap(({ candidates }) => candidates.map(count)).sort(byImportance), rankings };
}

function recordOf(
  { speaker, state, summary }: Reviewer,
  ranks: Map<string, number>,
  stints: Stint[],
): SeatRecord {
  const { id, model, lens } = speaker;
  const total = (key: "cost" | "calls" | "ms"): number =>
    stints.reduce((sum, stint) => sum + (stint.seat === id ? stint[key] : 0), 0);
  const [cost, calls, ms] = [total("cost"), total("calls"), total("ms")];
  return {
    id,
    model: model.id,
    family: model.family,
    lens: lens?.name,
    state,
    summary,
    rank: ranks.get(id),
    cost,
    calls,
    ms,
  };
}
