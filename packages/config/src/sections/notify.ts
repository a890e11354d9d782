import { z } from "zod";
import { listOf, variableName, word } from "../fields.ts";

const event = word(
  "pull-request-ready",
  "blocked",
  "failed",
  "budget-reached",
  "pool-exhausted",
  "pool-back",
  "slot-down",
  "slot-back",
);

const target = z
  .strictObject({
    use: word("slack", "teams", "webhook").describe("The format of the messages."),
    urlEnv: variableName.describe("The environment variable that holds the webhook's URL."),
    secretEnv: variableName
      .optional()
      .describe("The environment variable that holds the secret which signs a plain webhook."),
    events: listOf(event).optional().describe("What to send. Left out: everything."),
  })
  .refine(({ use, secretEnv }) => use !== "webhook" || secretEnv !== undefined, {
    path: ["use"],
    error: "a plain webhook is signed; add secretEnv, the name of the variable that holds its secret",
  })
  .refine(({ use, secretEnv }) => use === "webhook" || secretEnv === undefined, {
    path: ["secretEnv"],
    error: "only a plain webhook is signed; remove this key",
  });

export const notify = listOf(target).default([]).describe("Where to send word of what needs a person.");
