import type { ChainStep } from "@nightloom/store";
import { BUILT_IN_CHAINS, type Chain, type Chains, STEPS } from "./built-in-chains.ts";

type StepSettings = {
  step: ChainStep["kind"];
  role?: string | undefined;
  brief?: string | undefined;
  gate?: string[] | undefined;
};

/** The built-in chains and the user's own, which win over them. */
export function defineChains(own: Record<string, { weight: number; steps: StepSettings[] }>): Chains {
  const chains: Chain[] = [
    ...Object.entries(BUILT_IN_CHAINS).map(([name, kinds]) => ({
      name,
      steps: kinds.map((kind) => STEPS[kind]),
    })),
    ...Object.entries(own).map(([name, { weight, steps }]) => ({
      name,
      weight,
      steps: steps.flatMap(expand),
    })),
  ];
  return new Map(chains.map((chain) => [chain.name.toLowerCase(), chain]));
}

function expand({ step: kind, role, brief, gate }: StepSettings): ChainStep[] {
  const step = { ...STEPS[kind] };
  if ("role" in step && role) step.role = role;
  if ("brief" in step && brief) step.brief = brief;
  if (!gate) return [step];
  return step.kind === "test" || step.kind === "quality"
    ? [{ ...step, commands: gate }]
    : [step, { kind: "test", commands: gate }];
}
