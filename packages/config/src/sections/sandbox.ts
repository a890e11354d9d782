import { z } from "zod";
import { filled, listOf, text, variableName, word } from "../fields.ts";

export const sandbox = word("auto", "required", "off").describe(
  "required: refuse to run without the sandbox. auto: go on without it, with a warning. off: never use it.",
);

const host = z
  .string()
  .trim()
  .toLowerCase()
  .regex(
    /^((\*\.)?[a-z\d_][a-z\d_.-]*(:\d{1,5})?|localhost:\*)$/,
    "write a host, such as example.org, *.example.org or localhost:5432",
  )
  .refine((rule) => !/^(none|off|closed)$/.test(rule), "write network: [] for no network but the gateway")
  .refine((rule) => rule !== "default", "write defaults for the package registries")
  .refine((rule) => Number(/:(\d+)$/.exec(rule)?.[1] ?? 0) < 65536, "a port is at most 65535");

/** Keys that say what runs can reach. A repository's add to the top-level ones, but its `network` replaces. */
export const reachKeys = {
  mounts: listOf(filled)
    .default([])
    .describe("More files and folders for the sandbox to show: read-only, or writable as PATH:rw."),
  network: listOf(host)
    .refine((rules) => rules.length < 2 || !rules.includes("open"), "write either open or a list of hosts")
    .transform((rules) => (rules[0] === "open" ? ("open" as const) : rules))
    .optional()
    .describe(
      "The only hosts that a run can reach, besides the gateway, or open. Left out: [defaults], the package registries.",
    ),
  env: z.record(variableName, text).default({}).describe("Variables for setup, the agent and the checks."),
  passEnv: listOf(variableName)
    .default([])
    .describe("Variables handed on from the conductor's environment. Their values are redacted everywhere."),
};
