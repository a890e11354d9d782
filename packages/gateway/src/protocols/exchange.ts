import { apiFor, rulesFor } from "./fit/rules.ts";
import { createMemory, type Memory } from "./memory.ts";
import { passThrough } from "./pass-through.ts";
import { billedUsage, finishOf, startReading, usageOf } from "./reading.ts";
import type { ModelRequest, ReplyOutcome, Target, Wire } from "./types.ts";
import { APIS, type Attempt, Failure } from "./upstream.ts";

/** Makes one attempt: asks the target in its protocol and answers in the client's. Never throws. */
export async function exchange(
  request: ModelRequest,
  given: Target,
  wire: Wire,
  memory: Memory = createMemory(),
): Promise<ReplyOutcome> {
  const target = { ...given, api: apiFor(given) };
  const reading = startReading();
  const key = `${target.baseUrl} ${target.model} ${request.conversation}`;
  const rules = memory.rules.get(key) ?? rulesFor(target);
  const attempt: Attempt = { request, target, wire, memory, key, rules, reading };
  try {
    // The AI SDK takes time and memory to load, which a gateway that never translates should not pay.
    const body =
      request.protocol === APIS[target.api].protocol
        ? await passThrough(attempt)
        : await (await import("./translate/translate.ts")).translate(attempt);
    return { kind: "answered", body, usage: usageOf(reading, request), finish: finishOf(reading) };
  } catch (error) {
    if (error instanceof Failure) return error.outcome;
    // Such as JSON that is nested too deeply to write out, which must cool no slot.
    if (!reading.asked) return { kind: "untranslatable", message: `The request cannot be sent: ${error}` };
    return { kind: "interrupted", error, usage: billedUsage(reading, request) };
  }
}
