// What a step is, and which steps come next. The kinds of step are in dispatch's registry; here a step is
// known only by what it does to the work, so a new kind needs no change in this file.

/** A step that an agent does. Its gate is what it must leave behind. */
export type AgentStep = {
  kind: string;
  role: string;
  brief: string;
  gate: "text" | "issues" | "change" | "anything";
};

/** A step that judges the head: with a model if it has a `role`, and otherwise with commands. */
export type JudgingStep = { kind: string; role?: string; commands?: string[] };

/** A step of a chain. */
export type ChainStep = AgentStep | JudgingStep;

/** A chain's step with its place in the chain. A builder that the chain does not have is at -1. */
export type Placed<S extends ChainStep = ChainStep> = S & { at: number };

/** Brings in newer commits of the base, or a person's commits on the branch. */
export type MergeStep = { kind: "merge"; commit: string; of: "base" | "branch" };

/** A step that every chain may need, and that none names. */
export type OwnStep = { kind: "prepare" } | MergeStep | { kind: "deliver" };

/** Something that a run has yet to do. */
export type Step = Placed | OwnStep;

/** Steps in order. A chain of the user's own also says what it adds to a task's risk. */
export type Chain = { name: string; steps: ChainStep[]; weight?: number };

/** The step that makes a change. It also mends the work of a chain that has no builder. */
export const BUILD: AgentStep = {
  kind: "build",
  role: "builder",
  gate: "change",
  brief:
    "Make the change that the task asks for, and nothing more. Follow the style of the code around it, and add " +
    "tests for what you change. Never delete, skip or weaken a test to make it pass. End with a short account " +
    "of what you changed and why: it opens the pull request.",
};

export const DELIVER: OwnStep = { kind: "deliver" };

/** Whether a step is an agent's whose edits are kept. */
export function writes(step: Step | ChainStep | undefined): boolean {
  return step !== undefined && "gate" in step && (step.gate === "change" || step.gate === "anything");
}

const judges = (step: ChainStep): boolean => !("gate" in step);

/** The role that a step needs a model for, if any. */
export function roleOf(step: Step | ChainStep | undefined): string | undefined {
  return step && "role" in step ? step.role : undefined;
}

/** Whether a chain changes no file. A check that fails brings in a builder, so it counts as a change. */
export function isReadOnly(chain: ChainStep[]): boolean {
  return !chain.some((step) => writes(step) || judges(step));
}

const placed = (chain: ChainStep[]): Placed[] => chain.map((step, at) => ({ ...step, at }));

export function firstSteps(chain: ChainStep[]): Step[] {
  return [{ kind: "prepare" }, ...placed(chain), DELIVER];
}

/** `first`, then every step of the chain that judges, then delivery. */
export function thenJudged(chain: ChainStep[], ...first: Step[]): Step[] {
  return [...first, ...placed(chain).filter(judges), DELIVER];
}

/** The step that mends what the step at `before` found, or else the chain's main builder. */
export function builderOf(chain: ChainStep[], before?: number): Placed<AgentStep> {
  const writers = placed(chain).filter((step): step is Placed<AgentStep> => writes(step));
  const builder = before === undefined ? writers[0] : writers.findLast(({ at }) => at < before);
  return builder ?? { ...BUILD, at: -1 };
}

/** The steps after the one at `at` has sent the work back. */
export function stepsToMend(chain: ChainStep[], at: number): Step[] {
  const builder = builderOf(chain, at);
  const redoneAfter = builder.at >= 0 ? builder.at : at;
  // What judged the work before the builder's place has not seen the mend either.
  const again = placed(chain).filter((step) => judges(step) || step.at > redoneAfter);
  return [builder, ...again, DELIVER];
}

/** The steps that are left once the last writer has finished, with every judge that has not seen its commit. */
export function afterWriting(chain: ChainStep[], left: Step[]): Step[] {
  if (left.some(writes)) return left;
  const isLeft = ({ at }: Placed): boolean => left.some((step) => "at" in step && step.at === at);
  return [...placed(chain).filter((step) => judges(step) && !isLeft(step)), ...left];
}

/** The chain's judges that need no model, then delivery. */
export function checksThenDelivery(chain: ChainStep[]): Step[] {
  return thenJudged(chain).filter((step) => !roleOf(step));
}
