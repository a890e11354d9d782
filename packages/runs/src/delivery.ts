import type { Status } from "./status.ts";
import type { Work } from "./work.ts";

/** What a run will be once its head is in a pull request. Anything but `ready` makes that a draft. */
export function statusOnDelivery({ reviews }: Work): Status & { kind: "ready" | "undecided" | "given-up" } {
  const review = reviews.at(-1);
  if (!review || review.verdict === "ship") return { kind: "ready" };
  if (review.verdict === "undecided")
    return { kind: "undecided", reason: `The council could not decide: ${review.summary}` };
  const reason = `The council's verdict is still "${review.verdict}", and no attempt is left.`;
  return { kind: "given-up", reason };
}
