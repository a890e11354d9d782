// Which steps come next: at the start, after a rejection, and around a merge.
import type { AgentStep, ChainStep, Step } from "@nightloom/store";
import { BUILD } from "./built-in-chains.ts";

const DELIVER: Step = { kind: "deliver" };

/** Whether a step is an agent's whose edits are kept. */
export function writes(step: Step | ChainStep): step is AgentStep {
  return step.kind === "build" || step.kind === "document" || step.kind === "prompt";
}

function judges(step: ChainStep): boolean {
  return step.kind === "test" || step.kind === "quality" || step.kind === "review";
}

/** Whether a chain can end in no change at all. A check that fails brings in a builder. */
export function isReadOnly(chain: ChainStep[]): boolean {
  return !chain.some((step) => writes(step) || judges(step));
}

function placed(chain: ChainStep[]): (ChainStep & { at: number })[] {
  return chain.map((step, at) => ({ ...step, at }));
}

export function firstSteps(chain: ChainStep[]): Step[] {
  return [{ kind: "prepare" }, ...placed(chain), DELIVER];
}

/** `first`, then the chain's checks and review, then delivery. */
export function thenJudged(chain: ChainStep[], ...first: Step[]): Step[] {
  return [...first, ...placed(chain).filter(judges), DELIVER];
}

/** The step that mends what the step at `before` found, or else the chain's main builder. */
export function mender(chain: ChainStep[], before?: number): AgentStep & { at: number } {
  const writers = placed(chain).filter((step): step is AgentStep & { at: number } => writes(step));
  const nearest = before === undefined ? undefined : writers.findLast(({ at }) => at < before);
  return nearest ?? (before === undefined ? writers[0] : undefined) ?? { ...BUILD, at: -1 };
}

/** The steps after the check or review at `at` has sent the work back. */
export function stepsToMend(chain: ChainStep[], at: number): Step[] {
  const step = mender(chain, at);
  // What judged the work before the mender's place has not seen the mend either.
  const again = placed(chain).filter(
    (other) => judges(other) || (other.at > step.at && (step.at >= 0 || other.at > at)),
  );
  return [step, ...again, DELIVER];
}
