// Some providers count a request's output limit, used or not, against a limit of their own.
import { errorMessage } from "../errors.ts";
import type { JsonObject } from "../json.ts";
import type { ModelRequest, Target } from "../types.ts";
import { lowest } from "./rules.ts";

/** What a provider lets one request have. */
export type Allowance = {
  /** Tokens, of which the prompt takes `promptShare` times its estimate. */
  tokens: number;
  promptShare: number;
  /** With less left for the reply, the request had better fail. */
  shortestReply: number;
};

/** Leaves room for the error of an estimate, and for credit that other calls spend meanwhile. */
const MARGIN = 0.95;
const SHORTEST_REPLY = 256;
/** An agent that is told of an overflow compacts its history, which is better than ever shorter replies. */
const SHORTEST_IN_CONTEXT = 4096;

const CREDIT = /can only afford (\d+)/i;
const PER_MINUTE = /(?:per min|\bTPM\b).{0,40}?limit:? (\d+),(?: used:? \d+,)? requested:? ~?(\d+)/i;
const CONTEXT = [
  /context length is (?<window>\d+) tokens.{0,80}?\((?<prompt>\d+) (?:in the messages|of text input|in your prompt)/is,
  /context length is (?<window>\d+) tokens and your request has (?<prompt>\d+) input/i,
  /exceed context limit: (?<prompt>\d+) \+ \d+ > (?<window>\d+)/i,
];

/** The allowance that an error names, if the request would fit it with a lower output limit. */
export function learnAllowance(
  errorBody: string,
  sent: JsonObject,
  request: Pick<ModelRequest, "promptTokens">,
): Allowance | undefined {
  const limit = lowest(sent.max_tokens, sent.max_completion_tokens, sent.max_output_tokens);
  const said = errorMessage(errorBody).replace(/(?<=\d),(?=\d{3}\b)/g, "");
  const allowance = readAllowance(said, limit, Math.max(1, request.promptTokens));
  const room = allowance && roomIn(allowance, request.promptTokens);
  return room && room < (limit ?? Infinity) ? allowance : undefined;
}

/** The output limit to send under an allowance; nothing if none would help. */
export function capUnder(
  allowance: Allowance,
  { promptTokens }: Pick<ModelRequest, "promptTokens">,
  { maxOutput = Infinity }: Pick<Target, "maxOutput">,
): number | undefined {
  const room = roomIn(allowance, promptTokens);
  return room && Math.min(room, maxOutput);
}

function roomIn({ tokens, promptShare, shortestReply }: Allowance, promptTokens: number): number | undefined {
  const room = Math.floor((tokens - promptTokens * promptShare) * MARGIN);
  return room >= shortestReply ? room : undefined;
}

function readAllowance(said: string, limit: number | undefined, estimate: number): Allowance | undefined {
  const [, credit] = CREDIT.exec(said) ?? [];
  if (credit) return { tokens: Number(credit), promptShare: 0, shortestReply: SHORTEST_REPLY };

  const [, window = 0, requested = 0] = PER_MINUTE.exec(said)?.map(Number) ?? [];
  if (requested > window) {
    // A provider that counted less than the output limit has counted something else.
    const prompt = limit && requested > limit ? requested - limit : estimate;
    return { tokens: window, promptShare: prompt / estimate, shortestReply: SHORTEST_REPLY };
  }

  const context = CONTEXT.map((pattern) => pattern.exec(said)?.groups).find(Boolean);
  if (!context) return undefined;
  const promptShare = Number(context.prompt) / estimate;
  return { tokens: Number(context.window), promptShare, shortestReply: SHORTEST_IN_CONTEXT };
}
