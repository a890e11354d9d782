// One start of an agent: its model, its token and its brief, and what its ending means for the run.
import type { GrantRefusal } from "@nightloom/gateway";
import type { AgentStep, Attempt, TurnRecord } from "@nightloom/store";
import { type AgentOutcome, readInstructions, type WorkingCopy } from "@nightloom/worker";
import { writes } from "../chains/sequence.ts";
import { viewModels } from "../models/view-models.ts";
import type { Change, Outcome } from "../run/outcome.ts";
import type { Sitting } from "../run/sitting.ts";
import { writeBrief } from "../text/brief.ts";

type Ending = NonNullable<TurnRecord["ending"]>;

/**
 * Runs the agent, unless its ending is already on record; its work is in the working copy either way.
 * Gives its last words when it finished, and otherwise the step's outcome.
 */
export async function takeTurn(
  sitting: Sitting,
  copy: WorkingCopy,
  step: AgentStep,
): Promise<string | Outcome> {
  const result = sitting.run.turn?.ending ?? (await runAgent(sitting, copy, step));
  if (!("text" in result)) return result;
  switch (result.kind) {
    case "finished":
      return result.text;
    case "asked":
      return { kind: "blocked", cause: "question", reason: result.text };
    case "stopped":
      return { kind: "stopped", reason: result.text };
    case "failed":
      return {
        kind: "rejected",
        by: "agent",
        reason: `The agent failed: ${result.text}`,
        feedback: `Your last try ended in an error:\n${result.text}`,
      };
  }
}

async function runAgent(sitting: Sitting, copy: WorkingCopy, step: AgentStep): Promise<Ending | Outcome> {
  const { run, repo, site, mirror } = sitting;

  const models = (await viewModels(site))(repo);
  const choice = models.choose(step.role, run.task, run.used.failures);
  if (choice.kind === "wait") return { ...choice, kind: "parked", cause: "outage" };
  sitting.say(`${step.kind}, attempt ${run.used.attempts + 1}, on ${choice.selector}`);
  sitting.span.tiering({ role: step.role, tier: choice.selector, reason: choice.reason, ...run.task.risk });
  if (choice.walkedDown) await sitting.warn(choice.reason);

  const { base, head } = sitting.commits;
  const [instructions, diff, lastMessages] = await Promise.all([
    readInstructions(mirror, base),
    run.files.length > 0 ? mirror.diff(base, head) : "",
    run.turn ? copy.lastMessages() : [],
  ]);
  const words = writeBrief({ run, step, settings: repo.settings, instructions, diff, lastMessages });
  await sitting.save(await beginTurn(sitting, step, choice.selector));

  const refused = new AbortController();
  const grant = site.gateway.grant({
    ...sitting.grantOptions,
    selector: choice.selector,
    onRefusal: (refusal) => refused.abort(refusal),
  });
  sitting.trace.addSecret(grant.token);
  const silenceMs = site.limits.silentMinutes * 60_000;
  let outcome: AgentOutcome;
  try {
    sitting.busyCopy = writes(step) ? copy : undefined;
    outcome = await copy.runAgent({
      ...words,
      ...models.forAgent(choice.selector),
      ...sitting.commandOptions,
      gateway: { url: site.gatewayUrl, token: grant.token },
      issue: run.issue,
      wholeAnswer: !writes(step),
      silenceMs,
      isWaiting: () => grant.inFlight() > 0 || Date.now() - sitting.lastCallAt < silenceMs,
      signal: AbortSignal.any([sitting.signal, refused.signal]),
      onEvent: (event) =>
        sitting.say(event.kind === "tool" ? `${event.name} ${event.detail}` : event.text, "detail"),
    });
  } finally {
    sitting.busyCopy = undefined;
    await grant.revoke();
  }

  const result = await interpret(sitting, outcome, refused.signal.reason);
  const attempts = writes(step)
    ? withTurn(sitting.run.attempts, {
        selector: choice.selector,
        models: grant.models(),
        cost: grant.spent(),
        planTokens: planUsage(sitting, outcome),
      })
    : sitting.run.attempts;
  await sitting.saveResult({ attempts, turn: "text" in result ? { ending: result } : {} });
  return result;
}

async function interpret(
  sitting: Sitting,
  outcome: AgentOutcome,
  refusal: GrantRefusal | undefined,
): Promise<Ending | Outcome> {
  const { agent } = sitting.repo.settings;
  const usage = planUsage(sitting, outcome);
  if (usage) sitting.say(`used ${usage.input} tokens in and ${usage.output} out, on its own plan`);
  if (refusal) return afterRefusal(refusal, sitting.site.limits.runSpend);
  if (outcome.kind === "failed" || outcome.kind === "stopped") {
    if (sitting.signal.aborted) return { kind: "stopped", reason: "The conductor stopped it." };
    const excuse = await sitting.excuse();
    if (excuse) return excuse;
  }

  switch (outcome.kind) {
    case "finished":
      return { kind: "finished", text: outcome.summary };
    case "asked":
      return { kind: "asked", text: outcome.question };
    case "failed":
      return { kind: "failed", text: outcome.message };
    case "stopped": {
      const why =
        outcome.why === "silent"
          ? "showed no sign of life for limits.silentMinutes"
          : "ran past limits.runMinutes";
      return { kind: "stopped", text: `The agent ${why}, and was stopped.` };
    }
    case "unavailable":
      return { kind: "broken", reason: outcome.message };
    case "plan-limit": {
      const until = outcome.until ?? (await sitting.site.store.now()) + 3_600_000;
      if ("use" in agent)
        await sitting.site.store.controls.update("planLimits", (limits) => ({
          ...limits,
          [agent.use]: until,
        }));
      return { kind: "parked", cause: "plan-limit", reason: outcome.message, until };
    }
  }
}

function afterRefusal(refusal: GrantRefusal, runSpend: number): Outcome {
  const reason = refusal.message;
  switch (refusal.kind) {
    case "budget":
      return refusal.scope === "day"
        ? { kind: "parked", cause: "daily-budget", reason, until: refusal.until }
        : {
            kind: "ended",
            state: "failed",
            cause: "run-budget",
            reason: `It has spent its budget of $${runSpend} (limits.runSpend).`,
          };
    case "exhausted":
      return { kind: "parked", cause: "outage", reason, until: refusal.until };
    case "rate":
      return { kind: "stopped", reason };
    case "unrecorded":
    case "fenced":
      return { kind: "parked", cause: "outage", reason };
  }
}

function planUsage({ repo: { settings } }: Sitting, { usage }: AgentOutcome): Attempt["planTokens"] {
  return "use" in settings.agent && settings.agent.login === "own" ? usage : undefined;
}

/**
 * Notes what the run has spent so far. If the last turn still has that note, it was cut off by a crash, and
 * what has been spent since belongs to its attempt: the council must know every model that wrote the change.
 */
async function beginTurn({ run, site }: Sitting, step: AgentStep, selector: string): Promise<Change> {
  const totals = await site.store.spend.byModel({ runId: run.id });
  const spent = Object.fromEntries(totals.map(({ model, calls, cost }) => [model, { calls, cost }]));
  const before = run.turn?.spent;
  if (!before || !writes(step)) return { turn: { spent } };
  const used = totals.filter(({ model, calls }) => calls > (before[model]?.calls ?? 0));
  const cost = used.reduce((sum, each) => sum + each.cost - (before[each.model]?.cost ?? 0), 0);
  const models = used.map(({ model }) => model);
  return { turn: { spent }, attempts: withTurn(run.attempts, { selector, models, cost }) };
}

/** An attempt lasts until its work is judged, over any number of turns. */
function withTurn(attempts: Attempt[], { planTokens: usage, ...turn }: Attempt): Attempt[] {
  const open = attempts.find(({ solved }) => solved === undefined);
  const models = [...new Set([...(open?.models ?? []), ...turn.models])];
  const { input = 0, output = 0 } = open?.planTokens ?? {};
  const planTokens = usage ? { input: input + usage.input, output: output + usage.output } : open?.planTokens;
  const attempt = {
    selector: open?.selector ?? turn.selector,
    models,
    planTokens,
    cost: (open?.cost ?? 0) + turn.cost,
  };
  return [...attempts.filter((other) => other !== open), attempt];
}
