import { z } from "zod";
import { filled, httpUrl, variableName, word } from "../fields.ts";

const app = z.strictObject({
  id: filled.describe("The App's id or client id."),
  privateKeyEnv: variableName.describe("The environment variable that holds the App's private key."),
  installationId: z.int().positive().optional().describe("Left out: the repository's own installation."),
});

/** Keys of a repository that say where it and its issues are. */
export const repoForgeKeys = {
  forge: word("local", "github", "gitea")
    .optional()
    .describe("Left out: local for a folder, github for github.com. Forgejo is gitea."),
  url: filled.default(".").describe("What one would clone."),
  issues: filled.optional().describe("The folder of issue files, on the local forge. Left out: ./issues."),
  tokenEnv: variableName
    .optional()
    .describe(
      "The environment variable that holds the forge's token. Left out: GITHUB_TOKEN, for github.com only.",
    ),
  apiUrl: httpUrl.optional().describe("The root of the forge's API. Left out: worked out from url."),
  app: app.optional().describe("A GitHub App to act as, in place of a token."),
  mergeMethod: word("merge", "squash", "rebase")
    .optional()
    .describe("How merge: auto merges. Left out: the first of these that the repository allows."),
};

/** The variable that holds a repository's token. No other host is sent GitHub's usual one on a guess. */
export function tokenEnvOf(repo: {
  url: string;
  tokenEnv?: string;
  apiUrl?: string;
  app?: object;
}): string | undefined {
  const onGitHub = /^(?:https:\/\/|(?:ssh:\/\/)?git@)github\.com(?:\/|:[^@]*$)/i.test(repo.url);
  return repo.tokenEnv ?? (onGitHub && !repo.apiUrl && !repo.app ? "GITHUB_TOKEN" : undefined);
}
