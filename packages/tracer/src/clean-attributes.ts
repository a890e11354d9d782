import { types } from "node:util";
import { messageOf } from "./problems.ts";
import type { Attributes, Json } from "./records.ts";
import { REDACTED } from "./redact.ts";

const MAX_DEPTH = 8;
const MAX_VALUES = 2_000;
const SECRET_NAME = /(?:authorization|password|secret|(?:api|access|private|secret)[-_]?key|token|cookie)$/i;
const CUT = "[cut]";

/** Cuts the middle out of a long text, because both ends of an output tend to matter. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2) - 20;
  return `${text.slice(0, half)} [${text.length - 2 * half} characters cut] ${text.slice(-half)}`.toWellFormed();
}

const isError = (value: unknown): value is Error => value instanceof Error || types.isNativeError(value);

/** What an error knows. Most of it is hidden from `Object.entries`. */
function fieldsOf(error: Partial<AggregateError>): object {
  const { name, message, stack, cause, errors } = error;
  return { name, message, stack, cause, errors, ...error };
}

/** Not by `instanceof`, which makes Node load its whole HTTP client, and misses the class of another. */
const isHeaders = (value: object): value is Headers =>
  Object.prototype.toString.call(value) === "[object Headers]";

/** Headers and maps become objects, so that a secret among them is known by its name. */
function entriesOf(pairs: Map<unknown, unknown> | Headers): object {
  return Object.fromEntries([...pairs].map(([key, value]) => [String(key), value]));
}

/** Copies attributes as plain JSON, redacted and bounded, whatever they hold: cycles, errors, bigints. */
export function cleanAttributes(
  attributes: Attributes,
  redact: (text: string) => string,
  maxTextLength: number,
): Record<string, Json> {
  let valuesLeft = MAX_VALUES;

  function cleanObject(object: object, depth: number): Record<string, Json> {
    const copy: Record<string, Json> = {};
    for (const [key, value] of Object.entries(object)) {
      if (value === undefined || key === "__proto__") continue;
      const isSecret = (typeof value === "string" || Array.isArray(value)) && SECRET_NAME.test(key);
      copy[redact(key)] = isSecret ? REDACTED : clean(value, depth);
      if (valuesLeft < 0) break;
    }
    return copy;
  }

  function cleanList(items: Iterable<unknown>, depth: number): Json[] {
    const copy: Json[] = [];
    for (const item of items) {
      copy.push(clean(item, depth));
      if (valuesLeft < 0) break;
    }
    return copy;
  }

  function clean(value: unknown, depth: number): Json {
    if (--valuesLeft < 0 || depth > MAX_DEPTH) return CUT;
    if (value === null || value === undefined) return null;
    if (typeof value === "boolean" || (typeof value === "number" && Number.isFinite(value))) return value;
    // Redacted before it is cut, so that no half of a key is left.
    if (typeof value !== "object") return shorten(redact(String(value)), maxTextLength);
    return cleanCompound(value, depth);
  }

  function cleanCompound(value: object, depth: number): Json {
    if (isError(value)) return cleanObject(fieldsOf(value), depth + 1);
    if (value instanceof Map || isHeaders(value)) return cleanObject(entriesOf(value), depth + 1);
    if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
    if ("toJSON" in value && typeof value.toJSON === "function") return clean(value.toJSON(), depth + 1);
    return Symbol.iterator in value
      ? cleanList(value as Iterable<unknown>, depth + 1)
      : cleanObject(value, depth + 1);
  }

  try {
    if (isError(attributes)) return cleanObject({ error: attributes }, 0);
    return cleanObject(typeof attributes === "object" ? (attributes ?? {}) : { value: attributes }, 0);
  } catch (error) {
    // A getter or a toJSON of the caller's has thrown, and recording must not.
    return { unreadable: shorten(redact(messageOf(error)), maxTextLength) };
  }
}
