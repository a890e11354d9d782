/** Keys of a well-known shape, by what to call them. */
export const KEY_SHAPES: Record<string, RegExp> = {
  "a private key": /-----BEGIN [A-Z ]{0,20}PRIVATE KEY( BLOCK)?-----/g,
  "an AWS access key": /\b(AKIA|ASIA)[A-Z0-9]{16}\b/g,
  "a GitHub token": /\b(gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{50})\w*/g,
  "a GitLab token": /\bglpat-[\w-]{20,}/g,
  "a model provider's key": /\b(sk-(ant-|proj-|or-|svcacct-)[\w-]{24,}|(sk-|gsk_|xai-|hf_)[A-Za-z0-9]{32,})/g,
  "a Google API key": /\bAIza[\w-]{35}/g,
  "a Slack token": /\bxox[abprs]-\d[\w-]{20,}/g,
  "a Stripe key": /\b[sr]k_live_[A-Za-z0-9]{20,}/g,
  "an npm token": /\bnpm_[A-Za-z0-9]{36}\b/g,
};

/** What a key in documentation looks like. */
export const PLACEHOLDER: RegExp = /EXAMPLE|x{8}|X{8}/;
