import pLimit from "p-limit";
import type { Calls, Speaker } from "./calls.ts";
import { blindVotes, type Hearing } from "./judgement-stage.ts";
import { rebuttalPrompt, showClaim } from "./prompts.ts";
import { type RebuttalReply, readRebuttalReply } from "./replies.ts";
import { isUsable, PARTS_AT_ONCE, type Reviewer } from "./review-stage.ts";
import type { Candidate } from "./tally.ts";

type Answered = { candidate: Candidate; answer: RebuttalReply["answers"][number] };

/** Lets authors defend, amend or withdraw contested findings. Gives those that the judges must hear again. */
export async function rebut(calls: Calls, authors: Reviewer[], contested: Hearing[]): Promise<Hearing[]> {
  const replies = await Promise.all(
    authors
      .filter(isUsable)
      .map(({ speaker }) =>
        pLimit(PARTS_AT_ONCE).map(contested, (hearing) => answer(calls, speaker, hearing)),
      ),
  );
  for (const [candidate, given] of Map.groupBy(replies.flat(2), (each) => each.candidate)) {
    const answers = given.map((each) => each.answer);
    // A finding falls only when all its authors give it up.
    candidate.withdrawn =
      answers.filter(({ action }) => action === "withdraw").length === candidate.authors.length;
    const leading = candidate.withdrawn ? answers[0] : answers.find(({ action }) => action !== "withdraw");
    if (!leading) continue;
    candidate.rebuttal = { action: leading.action, argument: leading.argument };
    if (leading.action !== "amend") continue;
    candidate.title = leading.title || candidate.title;
    candidate.severity = leading.severity ?? candidate.severity;
  }
  return contested.map((hearing) => ({
    ...hearing,
    candidates: hearing.candidates.filter(({ rebuttal, withdrawn }) => rebuttal && !withdrawn),
  }));
}

async function answer(
  calls: Calls,
  speaker: Speaker,
  { part, blind, candidates }: Hearing,
): Promise<Answered[]> {
  const own = candidates.filter(({ authors }) => authors.includes(speaker.id));
  if (own.length === 0) return [];
  const ids = own.map((_, at) => `F${at + 1}`);
  const shown = own.map((candidate, at) =>
    showClaim(`F${at + 1}`, candidate, { votes: blindVotes(candidate, blind) }),
  );
  const response = await calls.put(speaker, {
    ...rebuttalPrompt(part.text, shown, ids),
    part: part.place,
    read: (text) => readRebuttalReply(text, ids),
  });
  const answers = "value" in response ? response.value.answers : [];
  return own.flatMap((candidate, at) => (answers[at] ? [{ candidate, answer: answers[at] }] : []));
}
