export { type Env, isolatedEnv, userEnv, withSettings } from "./environment.ts";
export { createDiffReader, type DiffFile, type DiffLine, parseDiff } from "./parse-diff.ts";
export { fields, GitError, type GitOptions, type GitResult, runGit } from "./run-git.ts";
export { onlyGained, stampRefs } from "./stamp-refs.ts";
