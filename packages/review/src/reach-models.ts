import type { Answer, Ask, Degradation } from "@nightloom/council";
import type { Asker, Answer as GatewayAnswer } from "@nightloom/gateway";

/** A gateway in another process. */
export type RunningGateway = Asker & { url: string };

/** The one gateway of a review, and what became of it. */
export type Line = { ask: Ask; name(): string; degradations: Degradation[] };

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

/** Asks through the running gateway for as long as it answers, and otherwise through the one in this process. */
export function reachModels(local: Asker, running: RunningGateway | undefined, timeoutSeconds: number): Line {
  const degradations: Degradation[] = [];
  let remote = running;

  const ask: Ask = async ({ model, thinking, system, prompt, maxTokens, signal }) => {
    const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    const question = {
      model: thinking ? `${model}:${thinking}` : model,
      system,
      prompt,
      maxTokens,
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    };
    const asker = remote ?? local;
    let answer = await asker.ask(question);
    if (asker !== local && answer.kind === "failed" && answer.cause === "unreachable") {
      const message = `the gateway at ${running?.url} did not answer, so one in process took over: ${answer.message}`;
      if (remote) degradations.push({ kind: "gateway", message });
      remote = undefined;
      answer = await local.ask(question);
    }
    if (answer.kind === "answered") return answer;
    if (!timeout.aborted) return { ...answer, cause: CAUSES[answer.cause] };
    return {
      ...answer,
      cause: "outage",
      message: `no answer within ${timeoutSeconds} s (council.timeoutSeconds)`,
    };
  };
  return { ask, degradations, name: () => (remote ? `running at ${remote.url}` : "in process") };
}
