import type { Failure } from "@nightloom/pool-core";
import type { ModelFacts } from "../models/model-facts.ts";
import { replyLimit } from "../money/estimate.ts";
import { type ModelRequest, promptUsage, type ReplyOutcome, type Usage } from "../protocols/index.ts";
import type { UpstreamRequest } from "./upstream.ts";

/** What a model is taken to write in a second that shows nothing of it. */
const TOKENS_A_SECOND = 50;

/** How an attempt came to have no answer. */
type Break = {
  outcome: ReplyOutcome;
  failure: Failure;
  cancelled: boolean;
  upstream: Pick<UpstreamRequest, "sent" | "accepted" | "timedOut" | "unseenTime">;
};

/** What to charge for an attempt that gave no answer. A provider bills for its work, whoever gets to see it. */
export function brokenUsage(
  broken: Break,
  request: ModelRequest,
  model: Pick<ModelFacts, "reasoning" | "maxOutput" | "context">,
): Usage | undefined {
  const seen = "usage" in broken.outcome ? broken.outcome.usage : undefined;
  const usage = seen ?? (wasAtWork(broken, request) ? promptUsage(request) : undefined);
  // Most vendors hide a model's thinking, and a reply that is not streamed hides everything.
  if (!usage?.estimated || (request.stream && !model.reasoning)) return usage;
  const unseen = Math.floor(broken.upstream.unseenTime() / 1000) * TOKENS_A_SECOND;
  const room = Math.max(0, replyLimit(request, model) - usage.output);
  return { ...usage, output: usage.output + Math.min(unseen, room) };
}

function wasAtWork({ failure, cancelled, upstream }: Break, { stream }: ModelRequest): boolean {
  // A reply that is not streamed may have no headers until it is whole.
  if (cancelled || (upstream.timedOut && !stream)) return upstream.sent;
  // Some vendors put a refusal, such as of a key, inside a 200.
  return upstream.accepted && (failure.kind === "server" || failure.kind === "overloaded");
}
