export type { Agent, AgentEvent, AgentModel, AgentOutcome, Turn } from "./agents/turn.ts";
export type { CommandResult, SandboxOptions, WorkingCopy, WorkingCopyOptions } from "./copy/types.ts";
export type { Author, FileChange, Merge } from "./git/history.ts";
export { type Mirror, openMirror, type PushOutcome } from "./git/mirror.ts";
export { type Remote, RemoteError } from "./git/remote.ts";
