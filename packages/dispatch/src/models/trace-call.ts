import type { Call } from "@nightloom/gateway";
import type { ModelCall } from "@nightloom/tracer";

/** A gateway's call in the tracer's words. */
export function asModelCall(call: Call): ModelCall {
  const { input, cachedInput, cacheWrite, output } = call.usage;
  return {
    slot: call.model,
    selector: call.selector,
    inputTokens: input + cachedInput + cacheWrite,
    outputTokens: output,
    cachedTokens: cachedInput,
    cost: call.cost,
    waitMs: call.waitMs,
    durationMs: call.endedAt - call.startedAt,
    failovers: call.failovers.map(({ model, cause }) => ({ slot: model, cause })),
    error: call.error,
    prompt: call.bodies?.request,
    reply: call.bodies?.reply,
  };
}
