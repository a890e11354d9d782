// Callers in plain JavaScript have no compiler, and a slip in `maxCost` or `seats` costs money.
import { z } from "zod";
import type { Answer } from "./ask.ts";
import { MaterialError } from "./material.ts";

/** The most seats that a council can have. */
export const MAX_SEATS = 26;

const name = z.string().min(1);
const amount = z.number().nonnegative();
const tokens = z.number().positive().optional();
const callback = z.custom((value) => typeof value === "function", "expected a function");
const severity = z.enum(["blocker", "major", "minor", "nit"]);
const claims = z.array(z.object({ severity, title: z.string(), evidence: z.string() }));

const model = z.object({
  id: name,
  family: z.string(),
  price: z.object({ input: amount, output: amount }).optional(),
  context: tokens,
  maxOutput: tokens,
});

const seat = z.object({
  id: name,
  model,
  fallbacks: z.array(model).optional(),
  lens: z
    .object({ name, focus: name }, "expected { name, focus }; LENSES has ready texts for focus")
    .optional(),
});

const exhibit = z.custom(
  (file) => file instanceof Object && "path" in file && "lines" in file,
  "expected a file from parseDiff or exhibitOfText",
);

const agenda = z.object({
  material: z.strictObject({
    files: z.array(exhibit, "expected the files that parseDiff gives"),
    task: z.string().optional(),
    notes: z.string().optional(),
    skipped: z.array(z.string()).optional(),
    earlierFindings: claims.optional(),
    wrongFindings: claims.optional(),
    background: z.array(z.object({ title: name, text: z.string() })).optional(),
  }),
  seats: z.array(seat).max(MAX_SEATS, `a council has at most ${MAX_SEATS} seats`),
  chair: model.optional(),
  maxTokens: tokens,
});

const options = z.strictObject({
  ...agenda.shape,
  ask: callback,
  maxCost: z
    .union([amount, z.literal(Number.POSITIVE_INFINITY)], "expected US dollars, 0 or more")
    .optional(),
  repository: z.object({ read: callback, search: callback }).optional(),
  saved: z.object({ get: callback, set: callback }).optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: callback.optional(),
  now: callback.optional(),
  standIns: z.array(model).optional(),
  outside: z.array(z.object({ id: name, summary: z.string(), findings: claims })).optional(),
  rebuttal: z.boolean().optional(),
  judges: z.object({}).optional(),
  seed: z.string().optional(),
});

const answer = z.discriminatedUnion(
  "kind",
  [
    z.object({ kind: z.literal("answered"), text: z.string().nullish(), cost: amount }),
    z.object({
      kind: z.literal("failed"),
      cause: z.enum(["outage", "budget", "interrupted", "other"]),
      message: z.string(),
      cost: amount.optional(),
    }),
  ],
  'expected { kind: "answered", text, cost } or { kind: "failed", cause, message }',
);

function check(schema: z.ZodType, value: unknown, subject: string): void {
  if (!("withResolvers" in Promise))
    throw new Error(`@nightloom/council needs Node 22.19 or later, and this is ${process.version}`);
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (!issue) return;
  const place = [subject, z.core.toDotPath(issue.path)].filter(Boolean).join(": ");
  throw new MaterialError(`${place}: ${issue.message}`);
}

export const checkAgenda = (value: unknown): void => check(agenda, value, "planCouncil");

export const checkAnswer = (value: Answer, model: string): void =>
  check(answer, value, `what ask gave for ${model}`);

export function checkOptions(value: { seats: { id: string }[]; outside?: { id: string }[] }): void {
  check(options, value, "holdCouncil");
  const ids = [...value.seats, ...(value.outside ?? [])].map(({ id }) => id);
  const twice = ids.find((id, at) => ids.indexOf(id) < at);
  if (twice !== undefined)
    throw new MaterialError(`two seats or reviews are called "${twice}"; give each its own id`);
}
