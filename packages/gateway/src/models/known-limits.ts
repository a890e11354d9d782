type Limits = { maxOutput?: number; reasoning?: boolean; context?: number };

/** What the price catalogue does not say, by model line. Its context size wins where it has one. The first match wins. */
const KNOWN: [name: RegExp, limits: Limits][] = [
  [/claude-3-(haiku|sonnet|opus)/, { maxOutput: 4096, reasoning: false }],
  [/claude-3[-.]5/, { maxOutput: 8192, reasoning: false }],
  [/claude-opus-4([-.][01]|-\d{8})?(-\d{8})?$/, { maxOutput: 32_000, reasoning: true }],
  [/claude-(3[-.]7|(sonnet|opus|haiku)-4([-.][05]|-\d{8}|$))/, { maxOutput: 64_000, reasoning: true }],
  [/claude-[a-z]+-[4-9]/, { maxOutput: 128_000, reasoning: true, context: 1_000_000 }],
  [/gpt-4o/, { maxOutput: 16_384, reasoning: false }],
  [/gpt-4\.1/, { maxOutput: 32_768, reasoning: false }],
  [/gpt-(3\.5|4)/, { maxOutput: 4096, reasoning: false }],
  [/gpt-.*chat/, { maxOutput: 16_384 }],
  [/gpt-[56]/, { maxOutput: 128_000, reasoning: true, context: 272_000 }],
  [/(^|\/)o[134](-|$)/, { maxOutput: 100_000, reasoning: true }],
  [/gemini-(1\.5|2\.0)/, { maxOutput: 8192, reasoning: false, context: 1_048_576 }],
  [/gemini-(2\.5|3|.*latest)/, { maxOutput: 65_536, reasoning: true, context: 1_048_576 }],
  [/gemini-4/, { maxOutput: 32_768, reasoning: true, context: 1_048_576 }],
  [
    /deepseek-(v4|flash)|grok-4\.[3-9]|gemma-?4|qwen-?(3\.[5-9]|4)|kimi-k(2\.[5-9]|3)|mistral-large-4/,
    { reasoning: true },
  ],
  [/gpt-oss|deepseek-(r1|reasoner)|magistral|qwq|thinking|glm-(4\.[5-9]|5)|minimax-m/, { reasoning: true }],
  [/llama-?[34]|codestral|devstral|qwen-?(2|3-coder)/, { reasoning: false }],
];

/** The output limit and reasoning support of a well-known model. */
export function knownLimits(id: string): Limits {
  const name = id.toLowerCase();
  return KNOWN.find(([pattern]) => pattern.test(name))?.[1] ?? {};
}

const TEXT_ONLY =
  /deepseek-(chat|coder|reasoner|r1|v[23])|gpt-oss|gpt-3\.5|o[13]-mini|codestral|qwq|qwen-?[\d.]*-coder|llama-?3(?!.*vision)|kimi-k2(?![.]\d)|glm-4\.[5-7](?!v)|minimax-m[12]/;

/** False for a well-known model that takes only text. Of others it is not known. */
export function knownImages(id: string): false | undefined {
  return TEXT_ONLY.test(id.toLowerCase()) ? false : undefined;
}
