import type { HttpHeaders, ModelRequest, Protocol } from "./types.ts";

/** The POST routes. A `countOnly` route is answered by `countTokensBody`, with no model call. */
export const ROUTES: ReadonlyMap<string, { protocol: Protocol; countOnly: boolean }> = new Map([
  ["/v1/chat/completions", { protocol: "chat", countOnly: false }],
  ["/v1/messages", { protocol: "messages", countOnly: false }],
  ["/v1/messages/count_tokens", { protocol: "messages", countOnly: true }],
  ["/v1/responses", { protocol: "responses", countOnly: false }],
]);

/** The protocol in which to word an error on any other route. */
export function guessProtocol(headers: HttpHeaders): Protocol {
  return headers["anthropic-version"] ? "messages" : "chat";
}

/** The reply to `count_tokens`: the estimate by which the gateway itself chooses a slot. */
export function countTokensBody(request: ModelRequest): string {
  return JSON.stringify({ input_tokens: request.promptTokens });
}

/** The reply to `GET /v1/models`, with the fields that both vendors' clients expect. */
export function modelListBody(
  models: { id: string; context?: number | undefined; maxOutput?: number | undefined }[],
): string {
  const data = models.map(({ id, context, maxOutput }) => ({
    id,
    object: "model",
    type: "model",
    display_name: id,
    owned_by: "nightloom",
    created: 0,
    created_at: new Date(0).toISOString(),
    context_length: context,
    max_input_tokens: context,
    max_tokens: maxOutput,
  }));
  const ends = { first_id: data[0]?.id ?? null, last_id: data.at(-1)?.id ?? null };
  return JSON.stringify({ object: "list", data, has_more: false, ...ends });
}
