import { z } from "zod";
import { filled, listOf, name, word } from "../fields.ts";
import { agent } from "./agent.ts";
import { council } from "./council.ts";
import { repoForgeKeys } from "./forge.ts";
import { reachKeys, sandbox } from "./sandbox.ts";
import { roles } from "./tiers.ts";

const list = listOf(filled);

/** What git's own `user.signingKey` also takes: a key id, an address, or the text of a key. */
const NOT_A_PATH = /^(0x)?[0-9a-f ]{8,}!?$|^[^/]*@[^/]*(?<!\.pub)$|^(key::|-----BEGIN|\S+ AAAA)/i;

const commit = z.strictObject({
  author: z
    .string()
    .regex(/^[^<>\n]+ <[^<>\s]+>$/, "write it as Name <address>")
    .optional()
    .describe(
      "The author of each commit. Left out: the token's account, or Nightloom <nightloom@localhost>.",
    ),
  signingKey: filled
    .refine(
      (key) => !NOT_A_PATH.test(key),
      "write the path of an SSH key file; OpenPGP and X.509 keys, and a key's own text, are not supported",
    )
    .optional()
    .describe("The path of an SSH key that signs each commit. No agent can read it."),
  signOff: z.boolean().default(false).describe("Adds a Signed-off-by line for the author."),
  title: filled
    .default("{title}")
    .describe("The title of commits and pull requests; {title} and {issue} are filled in."),
});

const repo = z.strictObject({
  name: name.optional().describe("Its name in reports and in repo:NAME labels. Left out: the end of url."),
  ...repoForgeKeys,
  tracker: name
    .optional()
    .describe("The repository whose issues this one shares, routed by repo:NAME labels."),
  base: filled
    .optional()
    .describe("The branch that work starts from and goes back to. Left out: the default branch."),
  chain: name.default("verified").describe("The chain of an issue that has no chain:NAME label."),
  setup: list.default([]).describe("Shell commands that make a fresh working copy ready."),
  warm: z
    .boolean()
    .default(true)
    .describe("Run setup once for each base, and give each run a copy. It is off where before is set."),
  checks: list.default([]).describe("Shell commands of the test step."),
  quality: list
    .default([])
    .describe("Shell commands of the quality step: the linter, formatter and type checker."),
  testFiles: list
    .optional()
    .describe("Globs of the tests and their fixtures. Left out: each language's conventions."),
  testReport: list
    .default([])
    .describe("Globs of the JUnit XML that the checks write. TAP in their output needs no key."),
  candidates: z
    .int()
    .min(1)
    .max(10)
    .default(1)
    .describe("How many agents make the first build. The best one goes on."),
  before: list.default([]).describe("Shell commands on the host, before a run works: start its services."),
  after: list.default([]).describe("Shell commands on the host, when a run stops for any reason."),
  lockFiles: z
    .record(z.string(), filled)
    .default({})
    .describe("By a lock file's name, the command that mends a conflict in it, beside the built-in ones."),
  sensitive: list.default([]).describe("Globs. An issue whose lane touches one is high risk."),
  protected: list
    .default([])
    .describe("Globs. A change to one is held for a person, as one to CI workflows always is."),
  sharedFiles: list.optional().describe("Globs that occupy no lane. Left out: lock files and changelogs."),
  workers: z.int().min(1).optional().describe("The most runs at once in this repository."),
  merge: word("auto", "off")
    .default("off")
    .describe("auto: merge on green checks, a proof and a ship verdict."),
  stack: z
    .int()
    .min(0)
    .default(0)
    .describe(
      "The most pull requests in a stack. With 0, an issue waits for the merge of the one before it.",
    ),
  ciGraceSeconds: z
    .number()
    .nonnegative()
    .optional()
    .describe("How long merge: auto waits for CI to notice a push. Left out: 120, and 0 on the local forge."),
  commit: commit.prefault({}).describe("How commits are made."),
  providers: list.optional().describe("The only providers that may see this repository's code."),
  agent: agent.optional().describe("Replaces the top-level agent."),
  roles: roles.describe("Replaces the top-level roles that it names."),
  council: council.optional().describe("Replaces the top-level council."),
  sandbox: sandbox.optional().describe("Replaces the top-level sandbox."),
  ...reachKeys,
});

export const repos = z
  .array(repo)
  .max(1000, "one file takes at most 1,000 repositories")
  .default([])
  .describe("The repositories to work on.");
