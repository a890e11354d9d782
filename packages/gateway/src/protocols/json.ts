/** A JSON object of unknown shape. Clients and vendors are read tolerantly, through the views below. */
export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const asObjects = (value: unknown): JsonObject[] =>
  Array.isArray(value) ? value.filter(isObject) : [];
export const asText = (value: unknown): string => (typeof value === "string" ? value : "");
export const asNumber = (value: unknown): number | undefined =>
  typeof value === "number" ? value : undefined;
export const asCount = (value: unknown): number => Math.max(0, asNumber(value) ?? 0);

/** The object in a text, or undefined when the text is anything else. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The text of a message's content, which every protocol gives as a string or as a list of parts. */
export function textOf(content: unknown, separator = "\n"): string {
  if (typeof content === "string") return content;
  return asObjects(content)
    .flatMap((part) => asText(part.text) || [])
    .join(separator);
}

/** A message's content as a list of parts. */
export function partsOf(content: unknown): JsonObject[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : asObjects(content);
}

/** The object without those fields: itself, if it has none of them. */
export function omit(object: JsonObject, fields: readonly string[]): JsonObject {
  if (!fields.some((field) => field in object)) return object;
  return Object.fromEntries(Object.entries(object).filter(([field]) => !fields.includes(field)));
}
