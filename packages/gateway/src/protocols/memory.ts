import type { LanguageModelV4ReasoningPart, SharedV4ProviderMetadata } from "@ai-sdk/provider";
import { LRUCache } from "lru-cache";
import type { Allowance } from "./fit/output-allowance.ts";
import type { Rules } from "./fit/rules.ts";

/** What a model wrote with a tool call and wants back with it, which the client's protocol cannot carry. */
export type Thought = {
  reasoning: LanguageModelV4ReasoningPart[];
  signature: SharedV4ProviderMetadata | undefined;
  /** What came with the words before the call, such as that they were no final answer. */
  textMarks?: SharedV4ProviderMetadata | undefined;
};

/** What a gateway recalls between the turns of its conversations. Losing it costs a retry, or some thinking. */
export type Memory = {
  /** By model and conversation, so that one client's mistake changes nothing for another. */
  rules: LRUCache<string, Rules>;
  /** By model. It is forgotten after a while, since credit is topped up and limits are raised. */
  allowances: LRUCache<string, Allowance>;
  /** By model, conversation and tool call, so that a thought goes back only to the model that had it. */
  thoughts: LRUCache<string, Thought>;
};

/** Makes an empty memory, which forgets the least recently used once it is full. */
export function createMemory(): Memory {
  const sizeCalculation = (value: object): number => JSON.stringify(value).length;
  return {
    rules: new LRUCache<string, Rules>({ maxSize: 1_000_000, sizeCalculation }),
    allowances: new LRUCache<string, Allowance>({ max: 1000, ttl: 600_000 }),
    thoughts: new LRUCache<string, Thought>({ maxSize: 16_000_000, sizeCalculation }),
  };
}
