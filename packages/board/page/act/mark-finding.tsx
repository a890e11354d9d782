import { useContext } from "preact/hooks";
import type { FindingView } from "../../src/answers.ts";
import { canAct } from "../api.ts";
import { OutcomeLine } from "./outcome.tsx";
import { useAction } from "./use-action.ts";
import { SeenRun } from "./use-seen.ts";

/** Lets a person say whether a finding is right. */
export function MarkFinding({ id: finding, mark }: FindingView) {
  const { take, outcome } = useAction();
  const seen = useContext(SeenRun);
  if (!finding || !seen || !canAct()) return null;
  const { run, commit } = seen;
  return (
    <>
      <div class="buttons choice">
        {(["right", "wrong"] as const).map((word) => (
          <button
            key={word}
            type="button"
            aria-pressed={mark === word}
            onClick={() => take({ kind: "mark", run, commit, finding, right: word === "right" })}
          >
            It is {word}
          </button>
        ))}
      </div>
      <div role="status">{outcome && <OutcomeLine outcome={outcome} />}</div>
    </>
  );
}
