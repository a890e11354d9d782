// What the way in which an agent stopped means for its run.
import type { GrantRefusal } from "@nightloom/gateway";
import type { Attempt, StepResult, TurnEnding } from "@nightloom/runs";
import { type Agent, type AgentOutcome, ownPlanOf } from "@nightloom/worker";
import type { Uses } from "./context.ts";

const STOPPED_BECAUSE = {
  silent: "showed no sign of life for limits.silentMinutes",
  late: "ran past limits.runMinutes",
};

/** Gives the turn's ending, or the step's result where the agent is not the cause. */
export async function interpretOutcome(
  context: Uses<"journal" | "limits" | "workspace" | "store" | "signal">,
  agent: Agent,
  outcome: AgentOutcome,
  refusal: GrantRefusal | undefined,
): Promise<TurnEnding | StepResult> {
  const { journal, limits, workspace, store, signal } = context;
  const usage = planUsage(agent, outcome);
  if (usage) journal.say(`used ${usage.input} tokens in and ${usage.output} out, on its own plan`);
  if (refusal) return afterRefusal(refusal, limits.runSpend);
  if (outcome.kind === "failed" || outcome.kind === "stopped") {
    if (signal.aborted) return { kind: "stopped", reason: "The conductor stopped it." };
    const fault = await workspace.machineFault();
    if (fault) return fault;
  }

  switch (outcome.kind) {
    case "finished":
      return {
        kind: "finished",
        text: outcome.summary,
        title: outcome.title,
        declined: outcome.declined,
        noTestNeeded: outcome.noTestNeeded,
      };
    case "asked":
      return { kind: "asked", text: outcome.question };
    case "failed":
      return { kind: "failed", text: outcome.message };
    case "stopped": {
      const why = STOPPED_BECAUSE[outcome.why === "silent" ? "silent" : "late"];
      return { kind: "stopped", text: `The agent ${why}, and was stopped.` };
    }
    case "unavailable":
      return { kind: "broken", reason: outcome.message };
    case "plan-limit": {
      const until = outcome.until ?? (await store.now()) + 3_600_000;
      if ("use" in agent)
        await store.controls.update("planLimits", (all) => ({ ...all, [agent.use]: until }));
      return { kind: "parked", cause: "plan-limit", reason: outcome.message, until };
    }
  }
}

function afterRefusal(refusal: GrantRefusal, runSpend: number): StepResult {
  const reason = refusal.message;
  switch (refusal.kind) {
    case "budget":
      return refusal.scope === "day"
        ? { kind: "parked", cause: "daily-budget", reason, until: refusal.until }
        : { kind: "budget-spent", reason: `It has spent its budget of $${runSpend} (limits.runSpend).` };
    case "exhausted":
      return { kind: "parked", cause: "outage", reason, until: refusal.until };
    case "rate":
      return { kind: "stopped", reason };
    case "unrecorded":
    case "fenced":
      return { kind: "parked", cause: "outage", reason };
  }
}

/** The tokens that an agent used on the user's own plan. */
export function planUsage(agent: Agent, { usage }: AgentOutcome): Attempt["planTokens"] {
  return ownPlanOf(agent) ? usage : undefined;
}
