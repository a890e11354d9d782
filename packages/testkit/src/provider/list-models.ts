/** A name, or an entry with whatever else a vendor lists, such as `context_length` or `pricing`. */
export type ListedModel = string | { id: string; [field: string]: unknown };

/** One page of `GET /models`, with the fields of both vendors. The cursor is `after_id` or `after`. */
export function listModels(models: ListedModel[], query: URLSearchParams, pageSize: number): object {
  const entries = models.map((model) => ({
    object: "model",
    type: "model",
    ...(typeof model === "string" ? { id: model } : model),
  }));
  const start = entries.findIndex(({ id }) => id === (query.get("after_id") ?? query.get("after"))) + 1;
  const data = entries.slice(start, start + Math.min(pageSize, Number(query.get("limit") ?? pageSize)));
  return {
    object: "list",
    data,
    has_more: start + data.length < entries.length,
    first_id: data[0]?.id ?? null,
    last_id: data.at(-1)?.id ?? null,
  };
}
