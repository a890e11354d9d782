import type { McpServers } from "../turn.ts";

/** What the client reads on its standard input. It holds no secret. */
export type Job = {
  prompt: string;
  images: { mediaType: string; file: string }[];
  /** The conversation to pick up. */
  session: string | undefined;
  mcp: McpServers;
  /** The names of the variables that MCP servers get. */
  variables: string[];
  /** The turn is cancelled when this file goes. */
  lifeline: string;
};
