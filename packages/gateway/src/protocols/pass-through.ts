import { keepSignatures, restoreSignatures } from "./call-signatures.ts";
import { asObject, asObjects } from "./json.ts";
import { formatEvent } from "./sse.ts";
import { APIS, type Attempt, callUpstream, endStream, readEvents, readWhole } from "./upstream.ts";

/** Serves a client from a provider of its own protocol, whose reply it gets as it came. */
export async function passThrough(attempt: Attempt): Promise<string> {
  const { request, target, wire, reading } = attempt;
  const reply = await callUpstream(attempt, restoreSignatures(attempt), request.headers);
  if (!request.stream) {
    const { text, value } = await readWhole(attempt, reply);
    keepSignatures(value, attempt);
    return text;
  }

  // The chunk that holds only usage is always asked for, and breaks clients that do not expect it.
  const hideUsage = request.protocol === "chat" && !asObject(request.body.stream_options).include_usage;
  let pending = "";
  for await (const events of readEvents(attempt, reply)) {
    for (const { name, data, value } of events) {
      keepSignatures(value, attempt);
      if (!(hideUsage && value.usage && asObjects(value.choices).length === 0))
        pending += formatEvent(data, name);
    }
    // What comes before the first content, or from the finish on, waits until the reply is known to be good.
    if (pending && reading.answer + reading.thought > 0 && !reading.finish && !reading.declined) {
      await wire.write(pending);
      pending = "";
    }
  }
  return endStream(attempt, pending + APIS[target.api].end);
}
