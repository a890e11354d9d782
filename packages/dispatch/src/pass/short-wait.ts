import type { SlotDescription } from "@nightloom/gateway";
import type { HoldRecord } from "@nightloom/runs";

const LONGEST_WAIT = 15 * 60_000;

/** Whether work is held up only by a provider's trouble that is over in minutes, which a drain stays for. */
export function isShortWait(
  held: readonly Pick<HoldRecord, "reason" | "until">[],
  slots: readonly Pick<SlotDescription, "passing">[],
  now: number,
): boolean {
  const isSoonDue = ({ reason, until = Infinity }: (typeof held)[number]) =>
    (reason === "no-model" || reason === "parked") && until - now <= LONGEST_WAIT;
  return held.some(isSoonDue) && slots.some(({ passing }) => passing);
}
