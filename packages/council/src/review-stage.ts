import pLimit from "p-limit";
import { anchorClaim, excerptAt } from "./anchor-claims.ts";
import { nameRemover, namesOf } from "./blind.ts";
import { MaterialError } from "./material.ts";
import { isSameFault, mergeClaims } from "./merge-claims.ts";
import { type Claim, type CouncilOutcome, SEAT_STATES, type SeatState } from "./outcome.ts";
import type { Part } from "./plan-council.ts";
import { reviewPrompt } from "./prompts.ts";
import { type ReviewReply, readReviewReply } from "./replies.ts";
import type { Response, Sitting, Speaker } from "./sitting.ts";
import type { Motion } from "./tally.ts";
import { clip, digest } from "./text.ts";

/** A review by a person or another tool. It is judged, but never judges. */
export type OutsideReview = { id: string; summary: string; findings: Claim[] };

/** A seat, and how its review went. */
export type Reviewer = {
  speaker: Speaker;
  state: SeatState;
  summary: string;
  responses: Response<ReviewReply>[];
};

/** One part of the material, with all that was said about it. */
export type Docket = {
  part: Part;
  place?: { number: number; of: number };
  reviews: { author: string; summary: string }[];
  /** How many seats read it. */
  readers: number;
  motions: Motion[];
  /** Earlier findings that a seat says are not fixed. */
  reopened: Map<Claim, Motion | undefined>;
  setAside: CouncilOutcome["setAside"];
  /** Takes the authors' names out of a text. */
  blind: (text: string) => string;
};

/** How many requests one seat has in flight. */
export const PARTS_AT_ONCE = 4;

export const isUsable = ({ state }: { state: SeatState }): boolean =>
  state === "clean" || state === "repaired";

const placeOf = (at: number, parts: Part[]): Docket["place"] =>
  parts.length > 1 ? { number: at + 1, of: parts.length } : undefined;

/** Reads a review that is written as JSON, in the shape that seats reply in. */
export function readOutsideReview(id: string, text: string): OutsideReview {
  const read = readReviewReply(text);
  if (read.kind === "read") return { id, summary: read.value.summary, findings: read.value.findings };
  throw new MaterialError(`${id}: ${read.errors.join("; ")}`);
}

/** Has one seat review every part. Its state is the worst of its replies. */
export async function review(sitting: Sitting, speaker: Speaker, parts: Part[]): Promise<Reviewer> {
  let unreadable: Response<ReviewReply> | undefined;
  const responses = await pLimit(PARTS_AT_ONCE).map(parts, async (part, at) => {
    // A model that cannot keep to the shape would cost three calls for each further part.
    if (unreadable) return unreadable;
    const ids = part.earlier.map((_, index) => `E${index + 1}`);
    const response = await sitting.put(speaker, {
      ...reviewPrompt(part.text, speaker.lens, part.earlier),
      part: placeOf(at, parts),
      read: (text) => readReviewReply(text, ids),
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

/** Anchors and merges what the reviews say, part by part. */
export function draftDockets(
  parts: Part[],
  reviewers: Reviewer[],
  outside: OutsideReview[],
  seed: string,
): Docket[] {
  const homeOf = (claim: Claim): number =>
    Math.max(
      0,
      parts.findIndex(({ files }) => anchorClaim(claim, files)),
    );
  const homes = outside.map(({ findings }) => Map.groupBy(findings, homeOf));
  return parts.map((part, at) => {
    const seated = reviewers.flatMap(({ speaker, responses }) => {
      const response = responses[at];
      return response && "value" in response
        ? [{ author: speaker.id, model: response.model, ...response.value }]
        : [];
    });
    const filed = outside.map(({ id, summary }, index) => ({
      author: id,
      summary,
      findings: homes[index]?.get(at) ?? [],
      earlier: [],
    }));
    const reviews = [...seated, ...filed];
    const names = [...seated.flatMap(({ model }) => namesOf(model)), ...reviews.map(({ author }) => author)];
    return {
      part,
      place: placeOf(at, parts),
      reviews: reviews.map(({ author, summary }) => ({ author, summary })),
      readers: seated.length,
      blind: nameRemover(names, part.text),
      ...draftMotions(part, reviews, digest(seed, String(at))),
    };
  });
}

function draftMotions(
  part: Part,
  reviews: (ReviewReply & { author: string })[],
  seed: string,
): Pick<Docket, "motions" | "reopened" | "setAside"> {
  const setAside: Docket["setAside"] = [];
  const claims = reviews.flatMap(({ author, findings }) =>
    findings.flatMap((claim) => {
      const anchored = anchorClaim(claim, part.files);
      if (!anchored) setAside.push({ ...claim, author });
      return anchored ? [{ ...anchored, author }] : [];
    }),
  );
  const unfixed = part.earlier.flatMap((earlier, at) => {
    const { file, line, severity, title, evidence, suggestion } = earlier;
    return reviews
      .filter((each) => each.earlier[at]?.fixed === false)
      .map(({ author }) => ({
        earlier,
        claim: { file, line, severity, title, evidence, suggestion, author },
      }));
  });
  const motions = mergeClaims([...unfixed.map(({ claim }) => claim), ...claims]).map((merged) => ({
    id: digest(seed, merged.file, String(merged.line), merged.title).slice(0, 8),
    ...merged,
    excerpt: excerptAt(merged, part.files),
    votes: [],
  }));
  const reopened = new Map(
    unfixed.map(({ earlier }) => [earlier, motions.find((each) => isSameFault(each, earlier))]),
  );
  return { motions, reopened, setAside };
}
