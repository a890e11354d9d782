import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { z } from "zod";
import type { ActionRequest } from "../answers.ts";
import { Refusal } from "../refusal.ts";

const MOST_BYTES = 200_000;

const named = { run: z.string(), commit: z.string() };
const seen = { ...named, stamp: z.string() };

const REQUEST = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("unblock"), ...seen, answer: z.string() }),
  z.strictObject({ kind: z.literal("cancel"), ...seen }),
  z.strictObject({ kind: z.literal("retry"), ...seen, from: z.enum(["kept", "fresh"]) }),
  z.strictObject({ kind: z.literal("change"), ...seen, request: z.string() }),
  z.strictObject({ kind: z.literal("merge"), ...seen }),
  z.strictObject({ kind: z.literal("mark"), ...named, finding: z.string(), right: z.boolean() }),
  z.strictObject({ kind: z.literal("pause"), repo: z.string().min(1).optional() }),
  z.strictObject({ kind: z.literal("resume"), repo: z.string().min(1).optional() }),
]);

/** The action in a request's body, or a `Refusal`. */
export async function readAction(request: IncomingMessage): Promise<ActionRequest> {
  // Node reads no more of a body than its stated length.
  const length = request.headers["content-length"];
  if (length === undefined) throw new Refusal(411, "An action needs a Content-Length.");
  if (Number(length) > MOST_BYTES) throw new Refusal(413, "The text is too long. Shorten it.");

  const parsed = REQUEST.safeParse(parseJson(await text(request)));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => [...path, message].join(": "));
  throw new Refusal(400, `This is no action. ${faults.join("; ")}`);
}

function parseJson(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    throw new Refusal(400, "An action must be sent as JSON.");
  }
}
