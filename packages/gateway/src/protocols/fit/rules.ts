import type { Target } from "../types.ts";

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
  thinking?: "reasoning-object" | "switch" | "budget" | "adaptive" | "always-adaptive" | "off";
  /** It knows only low, medium and high. */
  threeLevels?: boolean;
  /** The most that it does of JSON output: any object, or only what the prompt asks. */
  json?: "object" | "prompt";
  /** It takes `temperature` or `top_p`, not both. */
  oneSampler?: boolean;
  /** True: it caches only what is marked. False: it rejects markers. */
  cacheMarkers?: boolean;
  noBetas?: boolean;
};

const REASONING_FIELDS = ["reasoning_content", "reasoning", "reasoning_details"];
/** What OpenAI and its packages add to a reply, which a client then sends back. */
const REPLY_FIELDS = ["refusal", "annotations", "parsed"];
const OPENAI_ONLY = ["store", "prompt_cache_key", "prompt_cache_retention"];
const SAMPLING = ["temperature", "top_p", "top_k"];

/** Matched against a provider's name and its base URL. */
const PROVIDERS: [RegExp, Rules][] = [
  [
    /^openai |\/\/api\.openai\.com/,
    { developerRole: true, withoutInMessages: REASONING_FIELDS, without: ["top_k"] },
  ],
  [/^openrouter |\/\/openrouter\.ai/, { thinking: "reasoning-object" }],
  [
    /^(google|gemini) |\/\/generativelanguage\.googleapis\.com/,
    { thoughtSignatures: true, threeLevels: true, without: OPENAI_ONLY },
  ],
  [
    /^mistral |\.mistral\.ai/,
    {
      shortCallIds: true,
      replyAfterTools: true,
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
      threeLevels: true,
      without: OPENAI_ONLY,
      withoutInMessages: ["reasoning_content", "reasoning_details", ...REPLY_FIELDS],
    },
  ],
  [/^(ollama|together|nvidia) /, { limitField: "max_tokens", threeLevels: true }],
];

/** Matched against a model's name, for each API. A later row overrides an earlier one. */
const MODELS: Record<Target["api"], [RegExp, Rules][]> = {
  openai: [
    [
      /^(o\d|gpt-[5-9])(?!.*chat)/,
      {
        limitField: "max_completion_tokens",
        without: [...SAMPLING, "presence_penalty", "frequency_penalty"],
      },
    ],
    [/claude/, { cacheMarkers: true }],
    [/mistral|mixtral|devstral|codestral|magistral|ministral/, { shortCallIds: true, replyAfterTools: true }],
  ],
  anthropic: [
    [/^/, { cacheMarkers: true }],
    [/claude/, { oneSampler: true }],
    [/claude-(3|[a-z]+-4)/, { thinking: "budget" }],
    [/claude-[a-z]+-4[-.]6/, { thinking: "adaptive", threeLevels: true }],
    [/claude-[a-z]+-(4[-.][7-9]|[5-9])/, { thinking: "adaptive", without: SAMPLING }],
    [/claude-[a-z]+-(4[-.][89]|[5-9])/, { laterSystem: true }],
    [/claude-(fable|opus-5[-.][5-9])/, { thinking: "always-adaptive" }],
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

/** What is known beforehand of a model at a provider. */
export function rulesFor({ api, provider, baseUrl, model }: Target): Rules {
  const place = `${provider} ${baseUrl}`;
  const name = model.toLowerCase();
  const rows = [
    ...(api === "openai" ? PROVIDERS.filter(([pattern]) => pattern.test(place)) : []),
    ...MODELS[api].filter(([pattern]) => pattern.test(name)),
  ];
  return rows.reduce((rules, [, more]) => addRules(rules, more), {});
}

/** The lowest of the limits that are set. */
export function lowest(...limits: unknown[]): number | undefined {
  const set = limits.filter((limit): limit is number => typeof limit === "number" && limit > 0);
  return set.length > 0 ? Math.min(...set) : undefined;
}
