import { useRef, useState } from "preact/hooks";
import type { ActionRequest } from "../../src/answers.ts";
import { type ActionResult, send } from "../api.ts";

type Sender = {
  /** Gives nothing while an earlier one is on its way. */
  take(request: ActionRequest): Promise<ActionResult | undefined>;
  outcome: ActionResult | undefined;
  forget(): void;
};

/** Sends one action at a time, and keeps what came of the last. */
export function useAction(): Sender {
  const [outcome, setOutcome] = useState<ActionResult>();
  const isBusy = useRef(false);
  return {
    outcome,
    forget: () => setOutcome(undefined),
    async take(request) {
      if (isBusy.current) return undefined;
      isBusy.current = true;
      const answer = await send(request);
      isBusy.current = false;
      setOutcome(answer);
      return answer;
    },
  };
}
