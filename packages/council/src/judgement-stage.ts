import pLimit from "p-limit";
import { letterOf, shuffle } from "./blind.ts";
import { judgementPrompt, showClaim } from "./prompts.ts";
import { readJudgementReply } from "./replies.ts";
import { type Docket, isUsable, PARTS_AT_ONCE, type Reviewer } from "./review-stage.ts";
import { isRefused, type Sitting } from "./sitting.ts";
import { pack } from "./split-material.ts";
import type { Motion } from "./tally.ts";
import { clip } from "./text.ts";

/** What judges are asked about: some findings of one part. Reviews are ranked only in the first round. */
export type Hearing = { docket: Docket; motions: Motion[]; ranks: boolean };

/** A finding with the authors' names taken out of its text. */
export function blindMotion<T extends Motion>(motion: T, blind: Docket["blind"]): T {
  return { ...motion, title: blind(motion.title), evidence: blind(motion.evidence) };
}

/** Has every judge vote on the findings of others, and adds the votes to them. Gives the rankings, as authors. */
export async function judge(
  sitting: Sitting,
  judges: Reviewer[],
  hearings: Hearing[],
  { seed, room }: { seed: string; room: number },
): Promise<string[][]> {
  const ballots = await Promise.all(
    judges.filter(isUsable).map(async (reviewer) => {
      const { id } = reviewer.speaker;
      const batches = hearings.flatMap((hearing) => {
        const others = hearing.motions.filter(({ authors }) => authors.some((author) => author !== id));
        const size = (motion: Motion): number => Buffer.byteLength(show("F00", motion, hearing.docket));
        return pack(shuffle(others, seed + id), room, size).map((motions) => ({ ...hearing, motions }));
      });
      const heard = await pLimit(PARTS_AT_ONCE).map(batches, (batch) => hear(sitting, reviewer, batch, seed));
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
  for (const { motion, vote } of ballots.flat().flatMap(({ votes }) => votes)) {
    motion.votes = [...motion.votes.filter(({ seat }) => seat !== vote.seat), vote];
  }
  return ballots.flat().map(({ ranking }) => ranking);
}

function show(id: string, motion: Motion, { blind }: Docket): string {
  const answer = motion.rebuttal && { authorReplies: clip(blind(motion.rebuttal.argument), 1200) };
  return showClaim(id, blindMotion(motion, blind), answer);
}

async function hear(sitting: Sitting, reviewer: Reviewer, { docket, motions, ranks }: Hearing, seed: string) {
  const seat = reviewer.speaker.id;
  const labelled = motions.map((motion, at) => ({ id: `F${at + 1}`, motion }));
  const open = labelled.filter(({ motion }) => !motion.authors.includes(seat));
  const ids = open.map(({ id }) => id);
  const reviews = ranks
    ? shuffle(
        docket.reviews.filter(({ author }) => author !== seat),
        `${seed}${seat}reviews`,
      )
    : [];
  if (open.length === 0 && reviews.length < 2) return { votes: [], ranking: [] };

  const shownReviews = reviews.map(({ author, summary }, at) => {
    const findings = labelled.filter(({ motion }) => motion.authors.includes(author)).map(({ id }) => id);
    return `Review ${letterOf(at)} ${JSON.stringify({ summary: clip(docket.blind(summary), 300), findings })}`;
  });
  const shown = labelled.map(({ id, motion }) => show(id, motion, docket));
  const response = await sitting.put(reviewer.speaker, {
    ...judgementPrompt(docket.part.text, shown, shownReviews, ids),
    part: docket.place,
    read: (text) => readJudgementReply(text, ids),
  });
  if (!("value" in response))
    return { votes: [], ranking: [], state: isRefused(response) ? undefined : response.state };

  const authors = new Map(reviews.map(({ author }, at) => [letterOf(at), author]));
  return {
    state: response.state,
    votes: open.flatMap(({ id, motion }) =>
      response.value.votes
        .filter((cast) => cast.id === id)
        .map(({ vote, reason }) => ({ motion, vote: { seat, model: response.model.id, vote, reason } })),
    ),
    ranking: [...new Set(response.value.ranking)].flatMap((letter) => authors.get(letter) ?? []),
  };
}

/** The votes on a finding, without the names of those who cast them. */
export function blindVotes({ votes }: Motion, blind: Docket["blind"]): object[] {
  return votes.slice(0, 6).map(({ vote, reason }) => ({ vote, reason: clip(blind(reason), 240) }));
}
