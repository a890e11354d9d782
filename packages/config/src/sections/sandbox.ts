import { word } from "../fields.ts";

export const sandbox = word("auto", "required", "off").describe(
  "auto: use the sandbox where it works, and warn where not. required: refuse to run without it.",
);

/** Keys of a repository that say what its runs can reach. */
export const repoSandboxKeys = {};
