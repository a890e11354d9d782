import { useContext } from "preact/hooks";
import type { ActionView } from "../../src/answers.ts";
import type { ActionResult } from "../api.ts";
import { moment } from "../format.ts";
import { Badge } from "../parts/badge.tsx";
import { Night } from "../parts/night.ts";

const NAMES = {
  unblock: "Answer",
  cancel: "Cancellation",
  retry: "Retry",
  change: "Change request",
  merge: "Merge",
};

/** Whether an action is waiting, done or refused, and why. */
export function OutcomeLine({ outcome, now }: { outcome: ActionResult | ActionView; now?: number }) {
  const isUnattended = useContext(Night)?.conductors.length === 0 && outcome.state === "waiting";
  const name =
    "kind" in outcome && (outcome.kind === "unblock" && !outcome.text ? "Go-ahead" : NAMES[outcome.kind]);
  return (
    <p class="outcome">
      <Badge word={outcome.state} />
      <span>
        {"at" in outcome && <b>{`${name} at ${moment(outcome.at, now ?? outcome.at)}. `}</b>}
        {outcome.detail}
        {isUnattended && " None is running."}
      </span>
    </p>
  );
}
