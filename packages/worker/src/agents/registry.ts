import type { Adapter } from "./adapter.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";

const agents = { pi, opencode, claude, codex };

/** What `agent.use` can name. */
export type AgentName = keyof typeof agents;

export const ADAPTERS: Record<AgentName, Adapter> = agents;
