/** When the ranking was drawn up. */
export const RANKING_DATE = "2026-12-25";

/** The tiers that the ranking knows, weakest first. */
export const TIER_NAMES = ["fast", "standard", "deep"] as const;

type RankedModel = {
  tier: (typeof TIER_NAMES)[number];
  /** Its id at each provider that serves it; its maker comes first. */
  at: Readonly<Record<string, string>>;
};

/**
 * Coding models, strongest first. The order is model-labelled from each vendor's own line-up and prices,
 * not measured, and holds only models whose price the shipped catalogue knows.
 */
export const RANKING: readonly RankedModel[] = [
  { tier: "deep", at: { anthropic: "claude-opus-5-5", openrouter: "anthropic/claude-opus-5.5" } },
  { tier: "deep", at: { openai: "gpt-6-astra" } },
  { tier: "deep", at: { google: "gemini-4-argon" } },
  { tier: "standard", at: { anthropic: "claude-sonnet-5-5", openrouter: "anthropic/claude-sonnet-5.5" } },
  { tier: "standard", at: { openai: "gpt-6.1-sol", openrouter: "openai/gpt-6.1-sol" } },
  { tier: "standard", at: { google: "gemini-3.8-flash", openrouter: "google/gemini-3.8-flash" } },
  { tier: "standard", at: { xai: "grok-4.7" } },
  { tier: "standard", at: { together: "moonshotai/Kimi-K3", opencode: "kimi-k3" } },
  { tier: "standard", at: { together: "zai-org/GLM-5.3", opencode: "glm-5.3", openrouter: "z-ai/glm-5.3" } },
  { tier: "standard", at: { deepseek: "deepseek-v4-pro", opencode: "deepseek-v4-pro" } },
  { tier: "standard", at: { mistral: "mistral-large-4" } },
  { tier: "fast", at: { deepseek: "deepseek-flash" } },
  { tier: "fast", at: { nvidia: "z-ai/glm-5.3-flash", opencode: "glm-5.3-flash" } },
  { tier: "fast", at: { anthropic: "claude-haiku-5-5" } },
  { tier: "fast", at: { openai: "gpt-6-luna", openrouter: "openai/gpt-6-luna" } },
  { tier: "fast", at: { groq: "qwen/qwen3.8-27b", cerebras: "qwen-3.8-27b" } },
  { tier: "fast", at: { groq: "openai/gpt-oss-120b", cerebras: "gpt-oss-120b" } },
];

/** A model's place in the ranking, by its id at any provider. One that is not ranked comes last. */
export function rankOf(id: string): number {
  const place = RANKING.findIndex(({ at }) => Object.values(at).includes(id));
  return place < 0 ? RANKING.length : place;
}
