import { filled, variableName, word } from "../fields.ts";

/** Keys of a repository that say where it and its issues are. */
export const repoForgeKeys = {
  forge: word("local", "github", "gitea")
    .optional()
    .describe("Left out: local for a folder, github for github.com. Forgejo is gitea."),
  url: filled.default(".").describe("What one would clone."),
  issues: filled.optional().describe("The folder of issue files, on the local forge. Left out: ./issues."),
  tokenEnv: variableName.optional().describe("The environment variable that holds the forge's token."),
};
