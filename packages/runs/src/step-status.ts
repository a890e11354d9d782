import type { TimelineSpan } from "@nightloom/tracer";

/** How a step of a run's timeline is shown. One with no end is at work only if the run is. */
export function stepStatus(
  { name, status, attributes }: Pick<TimelineSpan, "name" | "status" | "attributes">,
  isWorking: boolean,
): TimelineSpan["status"] | "sent-back" {
  if (status === "running" && !isWorking) return "interrupted";
  // A review that finds a fault has not failed.
  return name === "review" && attributes.outcome === "rejected" ? "sent-back" : status;
}
