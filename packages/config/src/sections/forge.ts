import { FORGE_KINDS, FORGES, type ForgeKind, isRemote, recogniseForge } from "@nightloom/forge";
import { z } from "zod";
import { filled, httpUrl, listOf, variableName, word } from "../fields.ts";

const app = z.strictObject({
  id: filled.describe("The App's id or client id."),
  privateKeyEnv: variableName.describe("The environment variable that holds the App's private key."),
  installationId: z.int().positive().optional().describe("Left out: the repository's own installation."),
});

const recognised = FORGE_KINDS.flatMap((kind) => {
  const { hosts, tokenVariables } = FORGES[kind];
  return hosts[0] ? { kind, host: hosts[0], variable: tokenVariables[0] } : [];
});
const usualKinds = recognised.map(({ kind, host }) => `${kind} for ${host}`).join(", ");
const usualTokens = recognised.map(({ variable, host }) => `${variable} for ${host}`).join(", ");

/** Keys of a repository that say where it and its issues are. */
export const repoForgeKeys = {
  forge: word(...FORGE_KINDS)
    .optional()
    .describe(`Left out: local for a folder, ${usualKinds}. Forgejo is gitea.`),
  url: filled.default(".").describe("What one would clone."),
  issues: filled.optional().describe("The folder of issue files, on the local forge. Left out: ./issues."),
  tokenEnv: variableName
    .optional()
    .describe(`The environment variable that holds the forge's token. Left out: ${usualTokens}.`),
  apiUrl: httpUrl.optional().describe("The root of the forge's API. Left out: worked out from url."),
  app: app.optional().describe("A GitHub App to act as, in place of a token."),
  mergeMethod: word("merge", "squash", "rebase")
    .optional()
    .describe("How merge: auto merges. Left out: the first of these that the repository allows."),
  reviewBots: listOf(filled)
    .default([])
    .describe("Accounts whose review comments count, without write permission."),
};

/** A repository's forge. Gives undefined for a server that has to be named. */
export function forgeKindOf(repo: { url: string; forge?: ForgeKind }): ForgeKind | undefined {
  return repo.forge ?? (isRemote(repo.url) ? recogniseForge(repo.url) : "local");
}

/** The variable that holds a repository's token. A usual one goes only to its own service, and never in clear. */
export function tokenEnvOf(repo: {
  url: string;
  tokenEnv?: string;
  apiUrl?: string;
  app?: object;
}): string | undefined {
  if (repo.tokenEnv || repo.apiUrl || repo.app || /^http:/i.test(repo.url)) return repo.tokenEnv;
  const kind = recogniseForge(repo.url);
  return kind && FORGES[kind].tokenVariables[0];
}
