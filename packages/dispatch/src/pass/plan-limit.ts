import type { Controls } from "@nightloom/store";
import { ownPlanOf } from "@nightloom/worker";
import { agentOf } from "../site.ts";
import type { QueueEntry } from "./queue-entries.ts";

/** Until when an entry must wait, because an agent of its remaining steps has used up the user's own plan. */
export function planLimitOf(
  { of, task, previous, resumes }: QueueEntry,
  limits: Controls["planLimits"],
  now: number,
): QueueEntry["planLimit"] {
  const steps = resumes ? previous?.agenda.todo : task?.chain.steps;
  const agents = (steps ?? []).flatMap((step) => ("gate" in step ? agentOf(of.settings, step.role) : []));
  const plans = agents.flatMap((agent) => ownPlanOf(agent) ?? []);
  const until = Math.max(...plans.map((plan) => limits[plan.agent] ?? 0));
  return until > now ? { until } : undefined;
}
