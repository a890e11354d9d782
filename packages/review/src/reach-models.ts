import type { Answer, Ask, Degradation } from "@nightloom/council";
import {
  connectGateway,
  type Gateway,
  type GatewayAddress,
  type Answer as GatewayAnswer,
  type GrantOptions,
} from "@nightloom/gateway";

/** The one gateway of a review, and what became of it. */
export type Line = { ask: Ask; name(): string; degradations: Degradation[]; close(): Promise<unknown> };

type Cause = Extract<Answer, { kind: "failed" }>["cause"];

const CAUSES: Record<Extract<GatewayAnswer, { kind: "failed" }>["cause"], Cause> = {
  budget: "budget",
  exhausted: "outage",
  unreachable: "outage",
  unrecorded: "outage",
  rate: "outage",
  fenced: "interrupted",
  cancelled: "interrupted",
  overflow: "other",
  invalid: "other",
  rejected: "other",
};

/** A gateway that shuts down cancels its calls. */
const GONE = ["unreachable", "cancelled"];

/** The gateway says first that no slot is left, which for one model goes without saying, and then why. */
const causeOf = (message: string): string => message.slice(message.indexOf("\n") + 1);

type Route = {
  gateway: Pick<Gateway, "grant">;
  running?: GatewayAddress;
  grant?: Omit<GrantOptions, "selector">;
};

/** Asks through the running gateway for as long as it answers, and otherwise through the one in this process. */
export async function reachModels({ gateway, running, grant }: Route, timeoutSeconds = 180): Promise<Line> {
  const degradations: Degradation[] = [];
  const leaveRunning = ({ message }: { message: string }): undefined => {
    degradations[0] ??= { kind: "gateway", message: `a gateway in process took over. ${message}` };
  };
  // The cap on requests is there to stop an agent that loops; a large diff may need more.
  const terms = { requestsPerMinute: Number.POSITIVE_INFINITY, ...grant, selector: "pool" };
  const local = gateway.grant(terms);
  const remote = running && (await connectGateway(running).then((far) => far.grant(terms), leaveRunning));
  const current = () => (remote && degradations.length === 0 ? remote : local);
  const timers = new Map<NodeJS.Timeout, string>();

  const ask: Ask = async ({ model, thinking, stage, system, prompt, maxTokens, signal }) => {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutSeconds * 1000);
    timers.set(timer, model);
    const question = {
      model: thinking ? `${model}:${thinking}` : model,
      system,
      prompt,
      maxTokens,
      // All that comes before the stage's line is repeated to the same seat. The chair is asked only once.
      cachedPrefix: stage === "verdict" ? undefined : prompt.indexOf(`\nStage: ${stage}\n`) + 1,
      signal: AbortSignal.any([timeout.signal, signal ?? []].flat()),
    };
    const asked = current();
    let answer = await asked.ask(question);
    if (
      asked !== local &&
      !question.signal.aborted &&
      answer.kind === "failed" &&
      GONE.includes(answer.cause)
    ) {
      leaveRunning(answer);
      answer = await local.ask(question);
    }
    clearTimeout(timer);
    timers.delete(timer);
    if (answer.kind === "answered") {
      // Other calls to this model may have been queueing behind this one, so their time starts now.
      for (const [other, itsModel] of timers) if (itsModel === model) other.refresh();
      return answer;
    }
    const late = `no answer within ${timeoutSeconds} s (council.timeoutSeconds)`;
    return timeout.signal.aborted
      ? { ...answer, cause: "outage", message: late }
      : { ...answer, cause: CAUSES[answer.cause], message: causeOf(answer.message) };
  };
  return {
    ask,
    degradations,
    name: () => (current() === local ? "in process" : `running at ${running?.url}`),
    close: () => Promise.all([local.revoke(), remote?.revoke()]),
  };
}
