import type { Api, Target, ThinkingLevel } from "../types.ts";

/** How a model departs from its protocol. Known from the tables below, or learnt from a rejection. */
export type Rules = {
  /** Fields of a request, and of its messages, that it rejects. */
  without?: string[];
  withoutInMessages?: string[];
  limitField?: "max_tokens" | "max_completion_tokens";
  maxOutput?: number;
  /** Tool-call ids are exactly nine letters or digits. */
  shortCallIds?: boolean;
  /** A user's message may not follow a tool's result. */
  replyAfterTools?: boolean;
  /** Every assistant message needs `reasoning_content`. */
  reasoningEcho?: boolean;
  /** The first tool call of every message needs a thought signature. */
  thoughtSignatures?: boolean;
  /** The ends of signatures that it has refused as another's. */
  foreignSignatures?: string[];
  developerRole?: boolean;
  /** It takes system messages in the middle of Anthropic's `messages`. */
  laterSystem?: boolean;
  /** How it is told to think, where that is not its protocol's usual way, or that it must not. */
  thinking?: "reasoning-object" | "switch" | "budget" | "adaptive" | "off";
  /** The levels of thinking that it accepts. With none, it is told of no level. */
  levels?: readonly ThinkingLevel[];
  /** Its thinking cannot be switched off, so it gets the lowest level instead. */
  alwaysThinks?: boolean;
  /** It rejects all but the plainest keywords in a tool's schema. */
  plainSchemas?: boolean;
  /** The header that names a conversation, so that its turns reach the server that has them cached. */
  sessionHeader?: string;
  /** It is told the same in `prompt_cache_key`. */
  cacheKey?: boolean;
  /** The most that it does of JSON output: any object, or only what the prompt asks. */
  json?: "object" | "prompt";
  /** It takes `temperature` or `top_p`, not both. */
  oneSampler?: boolean;
  /** True: it caches only what is marked. False: it rejects markers. */
  cacheMarkers?: boolean;
  noBetas?: boolean;
};

/** What most servers accept. */
export const USUAL_LEVELS: readonly ThinkingLevel[] = ["off", "low", "medium", "high"];

const REASONING_FIELDS = ["reasoning_content", "reasoning", "reasoning_details"];
/** What OpenAI and its packages add to a reply, which a client then sends back. */
const REPLY_FIELDS = ["refusal", "annotations", "parsed"];
const OPENAI_ONLY = ["store", "prompt_cache_retention"];
const PENALTIES = ["presence_penalty", "frequency_penalty"];
const SAMPLING = ["temperature", "top_p", "top_k"];

/** Matched against a provider's name and its base URL. */
const PROVIDERS: [RegExp, Rules][] = [
  [
    /^openai |\/\/api\.openai\.com/,
    { developerRole: true, withoutInMessages: REASONING_FIELDS, without: ["top_k"] },
  ],
  [/^openrouter |\/\/openrouter\.ai/, { thinking: "reasoning-object", sessionHeader: "x-session-id" }],
  [/^xai |\/\/api\.x\.ai/, { sessionHeader: "x-grok-conv-id", without: PENALTIES }],
  [/^opencode |\/\/opencode\.ai/, { sessionHeader: "x-opencode-session", limitField: "max_tokens" }],
  [/[./]api\.(openai\.com|mistral\.ai)/, { cacheKey: true }],
  [
    /^(google|gemini) |\/\/generativelanguage\.googleapis\.com|aiplatform\.googleapis\.com/,
    { thoughtSignatures: true, levels: USUAL_LEVELS, without: [...OPENAI_ONLY, "prompt_cache_key"] },
  ],
  [
    /^mistral |\.mistral\.ai/,
    {
      shortCallIds: true,
      replyAfterTools: true,
      sessionHeader: "x-affinity",
      limitField: "max_tokens",
      without: [...OPENAI_ONLY, "stream_options", "user", "seed"],
      withoutInMessages: [...REASONING_FIELDS, ...REPLY_FIELDS],
    },
  ],
  [
    /^deepseek |\/\/api\.deepseek\.com/,
    { reasoningEcho: true, thinking: "switch", json: "object", limitField: "max_tokens" },
  ],
  [/\/\/api\.moonshot\./, { reasoningEcho: true, thinking: "switch", limitField: "max_tokens" }],
  [
    /^(groq|cerebras) |\/\/api\.(groq\.com|cerebras\.ai)/,
    {
      levels: USUAL_LEVELS,
      without: [...OPENAI_ONLY, "prompt_cache_key"],
      withoutInMessages: ["reasoning_content", "reasoning_details", ...REPLY_FIELDS],
    },
  ],
  [/^(ollama|together|nvidia) /, { limitField: "max_tokens", levels: USUAL_LEVELS }],
];

const OPENAI_REASONER: [RegExp, Rules] = [
  /^(o\d|gpt-[5-9])(?!.*chat)/,
  { limitField: "max_completion_tokens", without: [...SAMPLING, ...PENALTIES] },
];
const ALWAYS_THINKING: [RegExp, Rules] = [
  /gpt-oss|gpt-6.*astra|gpt-6\.\d+-sol|gemini-(2\.5-pro|[3-9])|grok-4\.[5-9]|mistral-large-4|claude-(fable|(opus|sonnet)-5[-.][5-9])/,
  { alwaysThinks: true },
];

/** At OpenAI these have no chat completions, or none with both tools and reasoning. */
const RESPONSES_ONLY = /^gpt-(5\.[4-9]|[6-9])(?!.*chat)|codex|-pro\b/;

/** Matched against a model's name, for each API. A later row overrides an earlier one. */
const MODELS: Record<Api, [RegExp, Rules][]> = {
  responses: [OPENAI_REASONER, ALWAYS_THINKING],
  openai: [
    OPENAI_REASONER,
    ALWAYS_THINKING,
    [/claude/, { cacheMarkers: true }],
    [/mistral|mixtral|devstral|codestral|magistral|ministral/, { shortCallIds: true, replyAfterTools: true }],
  ],
  anthropic: [
    [/^/, { cacheMarkers: true }],
    [/claude/, { oneSampler: true }],
    [/claude-(3|[a-z]+-4)/, { thinking: "budget" }],
    [/claude-[a-z]+-4[-.]6/, { thinking: "adaptive", levels: USUAL_LEVELS }],
    [/claude-[a-z]+-(4[-.][7-9]|[5-9])/, { thinking: "adaptive", without: SAMPLING }],
    [/claude-[a-z]+-(4[-.][89]|[5-9])/, { laterSystem: true }],
    ALWAYS_THINKING,
  ],
};

/** Lays some rules over others. Lists add up. */
export function addRules(rules: Rules, more: Rules): Rules {
  const sum = { ...rules, ...more };
  for (const list of ["without", "withoutInMessages", "foreignSignatures"] as const) {
    if (rules[list] && more[list]) sum[list] = [...rules[list], ...more[list]];
  }
  return sum;
}

/** The API in which to ask a model: its provider's, unless the model needs another that the provider also has. */
export function apiFor({ api, baseUrl, model }: Target): Api {
  const atOpenAi = api === "openai" && /[./]api\.openai\.com\//.test(baseUrl);
  return atOpenAi && RESPONSES_ONLY.test(model) ? "responses" : api;
}

/** What is known beforehand of a model at a provider. */
export function rulesFor({ api, provider, baseUrl, model, levels }: Target): Rules {
  const place = `${provider} ${baseUrl}`;
  const name = model.toLowerCase();
  const rows = [
    ...(api === "anthropic" ? [] : PROVIDERS.filter(([pattern]) => pattern.test(place))),
    ...MODELS[api].filter(([pattern]) => pattern.test(name)),
  ];
  const rules = rows.reduce<Rules>((sum, [, more]) => addRules(sum, more), {});
  return levels ? { ...rules, levels } : rules;
}

/** The lowest of the limits that are set. */
export function lowest(...limits: unknown[]): number | undefined {
  const set = limits.filter((limit): limit is number => typeof limit === "number" && limit > 0);
  return set.length > 0 ? Math.min(...set) : undefined;
}
