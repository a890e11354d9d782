import type { Chain, ChainStep } from "@nightloom/runs";
import { CHAIN_STEPS, isStepKind, type StepKind } from "./steps/registry.ts";

/** A review alone would have nothing to read; `council review` does that job. */
const BUILT_IN_CHAINS: Record<string, StepKind[]> = {
  scout: ["scout"],
  plan: ["plan"],
  refine: ["refine"],
  build: ["build"],
  test: ["test"],
  quality: ["quality"],
  document: ["document"],
  prompt: ["prompt"],
  "plan-build": ["plan", "build"],
  "build-test": ["build", "test"],
  "build-review": ["build", "review"],
  "build-test-review": ["build", "test", "review"],
  "plan-build-test": ["plan", "build", "test"],
  "plan-build-test-quality": ["plan", "build", "test", "quality"],
  verified: ["build", "quality", "test", "prove", "review"],
  "simple-sdlc": ["plan", "build", "test", "review", "document"],
};

type StepSettings = {
  step: string;
  role?: string | undefined;
  brief?: string | undefined;
  gate?: string[] | undefined;
};

/** The built-in chains and the user's own, which win over them, by name in lower case. */
export function defineChains(
  own: Record<string, { weight: number; steps: StepSettings[] }>,
): Map<string, Chain> {
  const builtIn = Object.entries(BUILT_IN_CHAINS).map(([name, kinds]) => ({
    name,
    steps: kinds.map(stepOf),
  }));
  const custom = Object.entries(own).map(([name, { weight, steps }]) => ({
    name,
    weight,
    steps: steps.flatMap(expand),
  }));
  return new Map([...builtIn, ...custom].map((chain) => [chain.name.toLowerCase(), chain]));
}

function stepOf(kind: string): ChainStep {
  if (!isStepKind(kind)) throw new Error(`no step is called "${kind}"`);
  return { kind, ...CHAIN_STEPS[kind].defaults };
}

function expand({ step: kind, role, brief, gate }: StepSettings): ChainStep[] {
  const step = stepOf(kind);
  if (step.role && role) step.role = role;
  if ("brief" in step && brief) step.brief = brief;
  if (!gate) return [step];
  const runsCommands = kind === "test" || kind === "quality";
  return runsCommands ? [{ ...step, commands: gate }] : [step, { kind: "test", commands: gate }];
}
