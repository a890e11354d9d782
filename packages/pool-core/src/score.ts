import type { Failure } from "./failure.ts";

/** What a scan learned about one model. A fact that is left out is unknown. */
export type ScanResult = {
  /** `provider/model`. */
  model: string;
  /** When the probe ended. */
  at: number;
  outcome:
    | { kind: "answered"; latencyMs: number; tools: boolean | null }
    | { kind: "failed"; failure: Failure; detail: string };
  context?: number | undefined;
  maxOutput?: number | undefined;
  /** US$ per million tokens. */
  price?: { input: number; output: number } | undefined;
  /** Runs on the user's machine. */
  local?: boolean | undefined;
};

/** How many points better a newcomer must be to take a member's place: more than a probe's speed varies. */
export const CLEARLY_BETTER = 10;

/** A model's health from 0 to 100. It says nothing of how well the model codes. */
export function scoreOf({ outcome, context = 32_000, maxOutput = 8000, price }: ScanResult): number {
  if (outcome.kind === "failed") return 0;
  // An agent reads about three tokens for each that it writes.
  const blended = price ? (3 * price.input + price.output) / 4 : 20;
  const points =
    (outcome.tools === false ? 0 : 40) +
    25 / (1 + outcome.latencyMs / 1500) +
    15 * logShare(context, 8000, 256_000) +
    5 * logShare(maxOutput, 2000, 64_000) +
    15 / (1 + blended / 5);
  return Math.round(points * 10) / 10;
}

/** Whether a known price is above the ceiling, for input or for output. */
export function isTooDear(price: ScanResult["price"], ceiling: number | undefined): boolean {
  return price !== undefined && ceiling !== undefined && Math.max(price.input, price.output) > ceiling;
}

function logShare(value: number, none: number, full: number): number {
  return Math.min(1, Math.max(0, Math.log(value / none) / Math.log(full / none)));
}
