import { type Agent, type AgentOutcome, ownPlanOf, type SandboxOptions } from "@nightloom/worker";

export const OUTSIDE_BUDGET: string =
  "The agent worked with no call through the gateway, so the budget does not cover what it spent.";

type Reach = { sandboxed: boolean; network: SandboxOptions["network"] };

/** Whether an agent that never called the gateway may have paid a model of its own. */
export function mayHaveSpent(
  agent: Agent,
  outcome: Pick<AgentOutcome, "kind" | "lastMessages">,
  { sandboxed, network = [] }: Reach,
): boolean {
  const hasWorked =
    outcome.kind === "finished" ||
    outcome.kind === "asked" ||
    (outcome.kind === "stopped" && outcome.lastMessages.length > 0);
  if (!hasWorked || ownPlanOf(agent)) return false;
  // A command may be a plain script, which can pay nobody while it reaches only package registries.
  const isShutIn = sandboxed && network !== "open" && network.every((host) => host === "defaults");
  return !("command" in agent && isShutIn);
}
