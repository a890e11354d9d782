import pLimit from "p-limit";
import type { Calls, Response, Speaker } from "./calls.ts";
import { MaterialError } from "./material.ts";
import { type Claim, SEAT_STATES, type SeatState } from "./outcome.ts";
import { placeClaim, type Sources } from "./place-claims.ts";
import type { Part } from "./plan-council.ts";
import { reviewPrompt } from "./prompts.ts";
import { type ReviewReply, readReviewReply } from "./replies.ts";
import { clip, describePlace } from "./text.ts";

/** A review by a person or another tool. It is judged, but never judges. */
export type OutsideReview = { id: string; summary: string; findings: Claim[] };

/** A seat, and how its review went. */
export type Reviewer = {
  speaker: Speaker;
  state: SeatState;
  summary: string;
  responses: Response<ReviewReply>[];
};

/** How many requests one seat has in flight. */
export const PARTS_AT_ONCE = 4;

export const isUsable = ({ state }: { state: SeatState }): boolean =>
  state === "clean" || state === "repaired";

/** Reads a review that is written as JSON, in the shape that seats reply in. */
export function readOutsideReview(id: string, text: string): OutsideReview {
  const read = readReviewReply(text);
  if (read.kind === "read") return { id, summary: read.value.summary, findings: read.value.findings };
  throw new MaterialError(`${id}: ${read.errors.join("; ")}`);
}

/** Has one seat review every part. Its state is the worst of its replies. */
export async function review(
  calls: Calls,
  speaker: Speaker,
  parts: Part[],
  { sources, wrong }: { sources: Sources; wrong?: Claim[] },
): Promise<Reviewer> {
  let unreadable: Response<ReviewReply> | undefined;
  const responses = await pLimit(PARTS_AT_ONCE).map(parts, async (part) => {
    // A model that cannot keep to the shape would cost three calls for each further part.
    if (unreadable) return unreadable;
    const ids = part.earlier.map((_, index) => `E${index + 1}`);
    const response = await calls.put(speaker, {
      ...reviewPrompt(part.text, { lens: speaker.lens, earlier: part.earlier, wrong }),
      part: part.place,
      read: (text) => readReviewReply(text, ids),
      correction: { find: (reply) => findWrongPlaces(reply, sources), combine: keepAll },
    });
    if (response.state === "unstructured") unreadable = response;
    return response;
  });
  const state =
    SEAT_STATES.findLast((each) => responses.some((response) => response.state === each)) ?? "dead";
  const said = responses.map((each) =>
    "value" in each ? each.value.summary : "text" in each ? each.text : "",
  );
  return { speaker, state, responses, summary: clip([...new Set(said)].join(" ").trim(), 2000) };
}

async function findWrongPlaces({ findings }: ReviewReply, sources: Sources): Promise<string[]> {
  const placed = await Promise.all(findings.map((claim) => placeClaim(claim, sources)));
  return placed.flatMap((claim, at) => {
    if (!claim.unplaced) return [];
    const place = JSON.stringify(clip(describePlace(claim), 200));
    return `findings[${at}]: ${place} is no line that is shown or that can be read. Give its real file and line, or neither if it is about the whole change`;
  });
}

/** A seat that is asked to correct a place may answer with that finding alone, or leave it out. None is lost. */
function keepAll(first: ReviewReply, second: ReviewReply): ReviewReply {
  const isRestated = ({ title, evidence }: Claim): boolean =>
    second.findings.some((each) => each.title === title || each.evidence === evidence);
  const isShorter = second.findings.length < first.findings.length;
  const leftOut = isShorter ? first.findings.filter((claim) => !isRestated(claim)) : [];
  return {
    summary: second.summary || first.summary,
    findings: [...second.findings, ...leftOut],
    earlier: second.earlier.length > 0 ? second.earlier : first.earlier,
  };
}
