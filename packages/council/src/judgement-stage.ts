import pLimit from "p-limit";
import { letterOf, shuffle } from "./blind.ts";
import { type Calls, isRefused } from "./calls.ts";
import type { PartReviews } from "./collect-findings.ts";
import type { Claim } from "./outcome.ts";
import { judgementPrompt, showClaim } from "./prompts.ts";
import { readJudgementReply } from "./replies.ts";
import { isUsable, PARTS_AT_ONCE, type Reviewer } from "./review-stage.ts";
import { pack } from "./split-material.ts";
import type { Candidate } from "./tally.ts";
import { clip } from "./text.ts";

type Blind = (text: string) => string;

/** What judges are asked about: some findings of one part. Reviews are ranked only in the first round. */
export type Hearing = { part: PartReviews; blind: Blind; candidates: Candidate[]; ranks: boolean };

/** A finding with the authors' names taken out of its text. */
export function blindFinding<T extends Candidate>(finding: T, blind: Blind): T {
  const words = ({ title, evidence }: Claim) => ({ title: blind(title), evidence: blind(evidence) });
  const reports = finding.reports.map((report) => ({ ...report, ...words(report) }));
  return { ...finding, ...words(finding), reports };
}

/** The votes on a finding, without the names of those who cast them. */
export function blindVotes({ votes }: Candidate, blind: Blind): object[] {
  return votes
    .slice(0, 6)
    .map(({ vote, severity, reason }) => ({ vote, wouldRate: severity, reason: clip(blind(reason), 240) }));
}

/** Has every judge vote on the findings of others, and adds the votes to them. Gives the rankings, as authors. */
export async function judge(
  calls: Calls,
  judges: Reviewer[],
  hearings: Hearing[],
  { seed, room }: { seed: string; room: number },
): Promise<string[][]> {
  const ballots = await Promise.all(
    judges.filter(isUsable).map(async (reviewer) => {
      const { id } = reviewer.speaker;
      const batches = hearings.flatMap((hearing) => {
        const others = hearing.candidates.filter(({ authors }) => !authors.includes(id));
        const size = (candidate: Candidate): number => Buffer.byteLength(show("F00", candidate, hearing));
        return pack(shuffle(others, seed + id), room, size).map((candidates) => ({ ...hearing, candidates }));
      });
      const heard = await pLimit(PARTS_AT_ONCE).map(batches, (batch) => hear(calls, reviewer, batch, seed));
      const states = heard.flatMap(({ state }) => state ?? []);
      if (states.includes("repaired")) reviewer.state = "repaired";
      // A seat that reviewed well but then could not judge at all must not be shown as clean.
      const isFirstRound = hearings.some(({ ranks }) => ranks);
      if (isFirstRound && !states.some((state) => isUsable({ state })))
        reviewer.state = states[0] ?? reviewer.state;
      return heard;
    }),
  );
  // Added in the order of the seats, not of arrival, so that a resumed review builds the same prompts.
  for (const { candidate, vote } of ballots.flat().flatMap(({ votes }) => votes)) {
    candidate.votes = [...candidate.votes.filter(({ seat }) => seat !== vote.seat), vote];
  }
  return ballots.flat().map(({ ranking }) => ranking);
}

function show(id: string, candidate: Candidate, { part, blind }: Hearing): string {
  const { file, line, excerpt, rebuttal } = candidate;
  const isShown = part.files.some(
    ({ path, lines }) => path === file && lines.some(({ number }) => number === line),
  );
  const code = isShown ? [] : excerpt.map(({ number, text }) => `${number} ${text}`);
  return showClaim(id, blindFinding(candidate, blind), {
    code: code.length > 0 ? code : undefined,
    authorReplies: rebuttal && clip(blind(rebuttal.argument), 1200),
  });
}

async function hear(calls: Calls, { speaker }: Reviewer, hearing: Hearing, seed: string) {
  const { part, blind, candidates, ranks } = hearing;
  const seat = speaker.id;
  const labelled = candidates.map((candidate, at) => ({ id: `F${at + 1}`, candidate }));
  const ids = labelled.map(({ id }) => id);
  const others = part.reviews.filter(({ author }) => author !== seat);
  const reviews = ranks ? shuffle(others, `${seed}${seat}reviews`) : [];

  const shownReviews = reviews.map(({ author, summary }, at) => {
    const isOwn = ({ authors }: Candidate): boolean => authors.includes(author);
    const findings = labelled.filter(({ candidate }) => isOwn(candidate)).map(({ id }) => id);
    const notShown = part.candidates.filter(isOwn).length - findings.length || undefined;
    return `Review ${letterOf(at)} ${JSON.stringify({ summary: clip(blind(summary), 300), findings, notShown })}`;
  });
  const shown = labelled.map(({ id, candidate }) => show(id, candidate, hearing));
  const response = await calls.put(speaker, {
    ...judgementPrompt(part.text, shown, shownReviews),
    part: part.place,
    read: (text) => readJudgementReply(text, ids),
  });
  if (!("value" in response))
    return { votes: [], ranking: [], state: isRefused(response) ? undefined : response.state };

  const authors = new Map(reviews.map(({ author }, at) => [letterOf(at), author]));
  return {
    state: response.state,
    votes: labelled.flatMap(({ id, candidate }) =>
      response.value.votes
        .filter((cast) => cast.id === id)
        .map(({ vote, reason, severity }) => ({
          candidate,
          vote: { seat, model: response.model.id, vote, reason, severity },
        })),
    ),
    ranking: [...new Set(response.value.ranking)].flatMap((letter) => authors.get(letter) ?? []),
  };
}
