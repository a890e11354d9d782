import { redactor, secretForms } from "../process/output.ts";
import { type DiffFile, readDiff } from "./read-diff.ts";
import { deletedTests, type Notice, skippedTests } from "./weakened-tests.ts";

/** What a person must see of a change before it merges. No notice holds a key. */
export type Inspection = { deletedTests: Notice[]; skippedTests: Notice[]; keys: Notice[] };

const KEY_SHAPES: Record<string, RegExp> = {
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

const PLACEHOLDER = /EXAMPLE|x{8}|X{8}/;

/** Looks through a diff for weakened tests and for keys: those in `secrets`, and any of a well-known shape. */
export function inspectChange(diff: string, { secrets = [] }: { secrets?: string[] } = {}): Inspection {
  const files = readDiff(diff);
  const redact = redactor(secrets);
  const safe = (notice: Notice): Notice => ({
    ...notice,
    detail: Object.values(KEY_SHAPES).reduce(
      (text, shape) => text.replace(shape, "[redacted]"),
      redact(notice.detail),
    ),
  });
  return {
    deletedTests: deletedTests(files).map(safe),
    skippedTests: skippedTests(files).map(safe),
    keys: keysIn(files, secretForms(secrets)),
  };
}

function keysIn(files: DiffFile[], known: string[]): Notice[] {
  const shapes = Object.entries(KEY_SHAPES);
  const kindOf = (text: string): string | undefined =>
    known.some((secret) => text.includes(secret))
      ? "one of the conductor's own secrets"
      : shapes.find(([, shape]) => text.match(shape)?.some((key) => !PLACEHOLDER.test(key)))?.[0];
  return files.flatMap(({ path, added }) =>
    added.flatMap(({ text, line }) => {
      const detail = kindOf(text);
      return detail ? [{ path, line, detail }] : [];
    }),
  );
}
