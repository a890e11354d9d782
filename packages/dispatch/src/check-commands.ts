import type { ChainStep, Run } from "@nightloom/runs";
import type { RepoSettings } from "./site.ts";

/** A command, and the kind of step that runs it. */
export type Check = { step: string; command: string };

/** The commands that these steps run, in order. */
export function checksOf(steps: ChainStep[], settings: RepoSettings): Check[] {
  return steps.flatMap((step) => {
    if ("gate" in step || (step.kind !== "test" && step.kind !== "quality")) return [];
    const commands = step.commands ?? settings[step.kind === "test" ? "checks" : "quality"];
    return commands.map((command) => ({ step: step.kind, command }));
  });
}

/** The commands that a proof runs: those of the chain's test steps, or else the repository's. */
export function testsOf({ task }: Run, settings: RepoSettings): Check[] {
  const own = task.chain.steps.filter(({ kind }) => kind === "test");
  return checksOf(own.length > 0 ? own : [{ kind: "test" }], settings);
}
