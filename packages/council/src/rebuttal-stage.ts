import pLimit from "p-limit";
import { blindVotes, type Hearing } from "./judgement-stage.ts";
import { rebuttalPrompt, showClaim } from "./prompts.ts";
import { type RebuttalReply, readRebuttalReply } from "./replies.ts";
import { isUsable, PARTS_AT_ONCE, type Reviewer } from "./review-stage.ts";
import type { Sitting, Speaker } from "./sitting.ts";
import type { Motion } from "./tally.ts";

type Answered = { motion: Motion; answer: RebuttalReply["answers"][number] };

/** Lets authors defend, amend or withdraw contested findings. Gives those that the judges must hear again. */
export async function rebut(sitting: Sitting, authors: Reviewer[], contested: Hearing[]): Promise<Hearing[]> {
  const replies = await Promise.all(
    authors
      .filter(isUsable)
      .map(({ speaker }) =>
        pLimit(PARTS_AT_ONCE).map(contested, (hearing) => answer(sitting, speaker, hearing)),
      ),
  );
  for (const [motion, given] of Map.groupBy(replies.flat(2), (each) => each.motion)) {
    const answers = given.map((each) => each.answer);
    // A finding falls only when all its authors give it up.
    motion.withdrawn = answers.filter(({ action }) => action === "withdraw").length === motion.authors.length;
    const leading = motion.withdrawn ? answers[0] : answers.find(({ action }) => action !== "withdraw");
    if (!leading) continue;
    motion.rebuttal = { action: leading.action, argument: leading.argument };
    if (leading.action !== "amend") continue;
    motion.title = leading.title || motion.title;
    motion.severity = leading.severity ?? motion.severity;
  }
  return contested.map((hearing) => ({
    ...hearing,
    motions: hearing.motions.filter(({ rebuttal, withdrawn }) => rebuttal && !withdrawn),
  }));
}

async function answer(sitting: Sitting, speaker: Speaker, { docket, motions }: Hearing): Promise<Answered[]> {
  const own = motions.filter(({ authors }) => authors.includes(speaker.id));
  if (own.length === 0) return [];
  const ids = own.map((_, at) => `F${at + 1}`);
  const shown = own.map((motion, at) =>
    showClaim(`F${at + 1}`, motion, { votes: blindVotes(motion, docket.blind) }),
  );
  const response = await sitting.put(speaker, {
    ...rebuttalPrompt(docket.part.text, shown, ids),
    part: docket.place,
    read: (text) => readRebuttalReply(text, ids),
  });
  const answers = "value" in response ? response.value.answers : [];
  return own.flatMap((motion, at) => (answers[at] ? [{ motion, answer: answers[at] }] : []));
}
