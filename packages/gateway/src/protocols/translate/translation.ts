import type { LanguageModelV4CallOptions } from "@ai-sdk/provider";
import type { Finish, Usage } from "../types.ts";

/** A client's request in the AI SDK's terms. Its reasoning is left out: only the model that wrote it can use it. */
export type Call = LanguageModelV4CallOptions & {
  parallelTools: boolean;
  strictSchema: boolean;
  /** Tools that only the client's own vendor can run. */
  hostedTools: string[];
};

/** A piece of a reply. The text of a call is its JSON input. */
export type Block =
  { kind: "text" | "reasoning"; text: string } | { kind: "call"; id: string; name: string; text: string };

export type Ending = { blocks: Block[]; finish: Finish | "tools"; usage: Usage };

/** Words one reply in the client's protocol: whole, or as events, for one block after another. */
export type Writer = {
  showsReasoning: boolean;
  whole(ending: Ending): object;
  start(): string;
  open(block: Block, index: number): string;
  delta(block: Block, index: number, text: string): string;
  close(block: Block, index: number): string;
  end(ending: Ending): string;
};

/** All of a prompt's tokens, as OpenAI counts them. */
export const promptTokensOf = ({ input, cachedInput, cacheWrite }: Usage): number =>
  input + cachedInput + cacheWrite;

/** What names a reply. `created` is in seconds. */
export type Stamp = { id: string; model: string; created: number };
