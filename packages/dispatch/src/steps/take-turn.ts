// One start of an agent: its model, its token and its brief, with its cost and its ending on record.
import {
  type AgentStep,
  type Fact,
  issueOf,
  type StepResult,
  type TurnEnding,
  writes,
} from "@nightloom/runs";
import type { AgentOutcome, WorkingCopy } from "@nightloom/worker";
import { withLeftOut } from "../text/left-out.ts";
import type { Uses } from "./context.ts";
import { gatherBrief, refusedImages } from "./gather-brief.ts";
import { interpretOutcome, planUsage } from "./interpret-outcome.ts";
import { mayHaveSpent, OUTSIDE_BUDGET } from "./outside-budget.ts";

/** What a turn uses. */
export type TurnContext = Uses<
  "journal" | "repo" | "limits" | "mirror" | "workspace" | "models" | "store" | "signal"
>;

/** Which of several candidates a turn builds, and the selectors of those before it. */
type CandidateTurn = { number: number; taken: string[] };

/**
 * Runs the agent, unless its ending is already on record; its work is in the working copy either way.
 * Gives its ending, or the step's result where the agent is not the cause.
 */
export async function takeTurn(
  context: TurnContext,
  copy: WorkingCopy,
  step: AgentStep,
  candidate?: CandidateTurn,
): Promise<TurnEnding | StepResult> {
  return context.journal.run.agenda.turn?.ending ?? runAgent(context, copy, step, candidate);
}

/** Gives an ending back when the agent finished, and otherwise the step's result. */
export function requireFinished(
  result: TurnEnding | StepResult,
): (TurnEnding & { kind: "finished" }) | StepResult {
  if (!("text" in result)) return result;
  const { kind, text, declined } = result;
  switch (kind) {
    case "finished":
      if (declined?.kind === "cannot-do")
        return { kind: "blocked", cause: "cannot-do", reason: declined.reason };
      return { ...result, kind };
    case "asked":
      return { kind: "blocked", cause: "question", reason: text };
    case "stopped":
      return { kind, reason: text };
    case "failed": {
      const feedback = `Your last try ended in an error:\n${text}`;
      return { kind: "rejected", by: "agent", reason: `The agent failed: ${text}`, feedback };
    }
  }
}

async function runAgent(
  context: TurnContext,
  copy: WorkingCopy,
  step: AgentStep,
  candidate: CandidateTurn | undefined,
): Promise<TurnEnding | StepResult> {
  const { journal, repo, limits, workspace, models, signal } = context;
  const { run } = journal;

  const view = await models.view();
  const choice = view.choose(step.role, run.task, run.used.failures);
  if (choice.kind === "wait") return { ...choice, kind: "parked", cause: "outage" };
  const { reason } = choice;
  const selector = candidate
    ? view.ofAnotherVendor(step.role, choice.selector, candidate.taken)
    : choice.selector;
  const which = candidate ? `candidate ${candidate.number}` : `attempt ${run.used.attempts + 1}`;
  journal.say(`${step.kind}, ${which}, on ${selector}`);
  journal.span.tiering({ role: step.role, tier: selector, reason, ...run.task.risk });
  if (choice.walkedDown) await journal.warn(reason);

  const words = await gatherBrief(
    context,
    copy,
    withLeftOut(step, run.work.leftOut),
    view.takesImages(selector),
  );
  await journal.record(await turnStart(context, step, selector));

  const { agent, model } = view.forAgent(step.role, selector);
  const refused = new AbortController();
  const grant = models.gateway.grant({
    ...models.grantOptions(),
    selector,
    onRefusal: (refusal) => refused.abort(refusal),
  });
  journal.addSecret(grant.token);
  const silenceMs = limits.silentMinutes * 60_000;
  let outcome: AgentOutcome;
  try {
    workspace.busyCopy = writes(step) ? copy : undefined;
    outcome = await copy.runAgent({
      ...words,
      agent,
      model,
      ...workspace.commandOptions,
      gateway: { url: models.url, token: grant.token },
      issue: issueOf(run) ?? 0,
      candidate: candidate?.number,
      wholeAnswer: !writes(step),
      silenceMs,
      isWaiting: () => grant.inFlight() > 0 || Date.now() - models.lastCallAt() < silenceMs,
      signal: AbortSignal.any([signal, refused.signal]),
      onEvent: (event) =>
        journal.say(event.kind === "tool" ? `${event.name} ${event.detail}` : event.text, "detail"),
    });
  } finally {
    workspace.busyCopy = undefined;
    await grant.revoke();
  }

  const reach = { sandboxed: copy.sandboxed, network: repo.settings.sandbox.network };
  if (grant.models().length === 0 && mayHaveSpent(agent, outcome, reach)) await journal.warn(OUTSIDE_BUDGET);
  const result: TurnEnding | StepResult = (await refusedImages(context, words, outcome))
    ? { kind: "again", reason: "Its model takes no images." }
    : await interpretOutcome(context, agent, outcome, refused.signal.reason);
  const planTokens = planUsage(agent, outcome);
  await journal.recordPaid({
    kind: "turn-ended",
    ending: "text" in result ? result : undefined,
    spent: writes(step) ? { selector, models: grant.models(), cost: grant.spent(), planTokens } : undefined,
    readingCost: writes(step) ? undefined : grant.spent(),
  });
  return result;
}

/**
 * Notes what the run has spent so far. If the last turn still has that note, it was cut off by a crash, and
 * what has been spent since belongs to its attempt: the council must know every model that wrote the change.
 */
async function turnStart(
  { journal: { run }, store }: TurnContext,
  step: AgentStep,
  selector: string,
): Promise<Fact> {
  const totals = await store.spend.byModel({ runId: run.id });
  const spent = Object.fromEntries(totals.map(({ model, calls, cost }) => [model, { calls, cost }]));
  const before = run.agenda.turn?.spent;
  if (!before || !writes(step)) return { kind: "turn-started", spent };
  const used = totals.filter(({ model, calls }) => calls > (before[model]?.calls ?? 0));
  const cost = used.reduce((sum, each) => sum + each.cost - (before[each.model]?.cost ?? 0), 0);
  return { kind: "turn-started", spent, cutOff: { selector, models: used.map(({ model }) => model), cost } };
}
