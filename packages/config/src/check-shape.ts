import { z } from "zod";
import { type Mistake, suggest } from "./mistakes.ts";
import { type Settings, schema } from "./schema.ts";

const FORMS: Record<string, string> = {
  number: "a plain number, such as 5",
  int: "a whole number",
  string: "text; put it in quotes if it holds a colon or brackets",
  boolean: "true or false",
  array: 'a list: [a, b], or one "- item" a line',
  object: 'keys with values: { key: value }, or one indented "key: value" a line',
  record: 'names with values, one indented "name: value" a line',
};

/** Checks plain data against the schema, and words each fault for a person. */
export function checkShape(data: unknown): { settings: Settings } | { mistakes: Mistake[] } {
  const result = schema.safeParse(data, { error: word });
  return result.success
    ? { settings: result.data }
    : { mistakes: result.error.issues.flatMap((issue) => flatten(issue, [])) };
}

function word(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "unrecognized_keys": {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return issue.keys.map((key) => `unknown key; ${suggest(key.slice(0, 80), known)}`).join("\n");
    }
    case "invalid_type":
      return `${issue.input === undefined ? "missing; write" : "write"} ${FORMS[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `${JSON.stringify(issue.input)} is not known; write one of ${issue.values.join(", ")}`;
    case "too_small":
      if (issue.origin !== "number") return "is empty; fill it in or leave the key out";
      return `write a number ${issue.inclusive ? "of at least" : "above"} ${issue.minimum}`;
    case "too_big":
      return issue.origin === "number" ? `write a number of at most ${issue.maximum}` : undefined;
    default:
      return undefined;
  }
}

function flatten(issue: z.core.$ZodIssue, above: PropertyKey[]): Mistake[] {
  const path = [...above, ...issue.path];
  if (issue.code === "unrecognized_keys") {
    return issue.message
      .split("\n")
      .map((message, at) => ({ path: [...path, issue.keys[at] ?? ""], message }));
  }
  if (issue.code !== "invalid_union") return [{ path, message: issue.message }];

  // Of a value's several forms, report on the one that the user was trying to write.
  const tried = issue.errors.find((faults) => !faults.every(isOtherForm)) ?? issue.errors[0] ?? [];
  return tried.flatMap((fault) => flatten(fault, path));
}

function isOtherForm(issue: z.core.$ZodIssue): boolean {
  if (issue.path.length > 0) return false;
  return (
    issue.code === "invalid_type" ||
    (issue.code === "invalid_union" && issue.errors.flat().every(isOtherForm))
  );
}
