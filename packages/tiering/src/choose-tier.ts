import {
  BadInputError,
  checkAmount,
  checkKeys,
  checkRisk,
  checkText,
  checkTexts,
  wrong,
} from "./bad-input.ts";
import type { Risk } from "./classify-risk.ts";

/** A role's place on the ladder. Only a role with `upTo` escalates. */
export type RoleTiers = string | { start: string; upTo?: string; floor?: string };

/** Why nothing behind a selector can be used, as a phrase ("all cooling"), and until when if that is known. */
export type Unusable = { why: string; until?: number };

/** What a role's tier is chosen from. */
export type TierRequest = {
  /** The tiers' names, weakest first. */
  ladder: readonly string[];
  /** Left out, the role uses the whole pool. */
  role?: RoleTiers;
  risk: Risk;
  /** Attempts whose work was found wrong. Never count an outage. */
  failures?: number;
  /** A selector that the task itself asks for, which beats everything else. */
  declared?: string;
  /** Asked about `@TIER`, `pool` or the declared selector. Left out, everything is usable. */
  unusable?: (selector: string) => Unusable | undefined;
};

/** The selector to use, or a wait. `reason` is a sentence for a person. */
export type TierChoice =
  | { kind: "chosen"; selector: string; tier?: string; walkedDown: boolean; reason: string }
  | { kind: "wait"; reason: string; until?: number };

const SHIFT: Record<Risk, number> = { low: -1, standard: 0, high: 1 };

function rungOf(ladder: readonly string[], tier: string): number {
  const rung = ladder.indexOf(tier.replace(/^@/, ""));
  if (rung >= 0) return rung;
  throw new BadInputError(`There is no tier "${tier}". The tiers are: ${ladder.join(", ") || "none"}.`);
}

/** The rung that a role should have, the lowest that it may have, and how it got there. */
function aim({ ladder, risk, failures = 0 }: TierRequest, role: Exclude<RoleTiers, string>) {
  const start = rungOf(ladder, role.start);
  const floor = role.floor === undefined ? 0 : rungOf(ladder, role.floor);
  const shifted = Math.max(floor, Math.min(ladder.length - 1, start + SHIFT[risk]));
  const top = role.upTo === undefined ? shifted : Math.max(shifted, rungOf(ladder, role.upTo));
  const wanted = Math.min(top, shifted + failures);
  const story = [`The role starts on ${ladder[start]}`];
  if (shifted !== start) story.push(`${risk} risk moves it to ${ladder[shifted]}`);
  if (wanted > shifted) {
    story.push(`it climbs to ${ladder[wanted]} after ${failures} failed attempt${failures > 1 ? "s" : ""}`);
  }
  return { wanted, floor, story };
}

function check(request: TierRequest): void {
  const { ladder, role, risk, failures = 0, declared } = request;
  checkKeys("chooseTier", request, ["ladder", "role", "risk", "failures", "declared", "unusable"]);
  checkTexts("ladder", ladder);
  checkRisk(risk);
  checkAmount("failures", failures);
  if (!Number.isInteger(failures)) wrong("failures", failures, "a whole number");
  if (declared !== undefined) checkText("declared", declared);
  if (role === undefined || typeof role === "string") return;
  checkText("role.start", role?.start);
  checkKeys("role", role, ["start", "upTo", "floor"]);
}

function whyUnusable({ unusable }: TierRequest, selector: string): Unusable | undefined {
  const out = unusable?.(selector);
  if (out && typeof out.why !== "string") wrong("What unusable returns", out, "{ why } or undefined");
  return out;
}

function withoutLadder(request: TierRequest, selector: string, reason: string): TierChoice {
  const out = whyUnusable(request, selector);
  if (!out) return { kind: "chosen", selector, walkedDown: false, reason: `${reason}.` };
  return { kind: "wait", reason: `${reason}, which has no usable model (${out.why}).`, until: out.until };
}

/** Chooses a role's tier: shifted by risk, raised by failures, then walked down to one that can be used. */
export function chooseTier(request: TierRequest): TierChoice {
  check(request);
  const { ladder, declared } = request;
  const role = typeof request.role === "string" ? { start: request.role } : request.role;
  if (declared !== undefined) return withoutLadder(request, declared, `The issue asks for ${declared}`);
  if (role === undefined || (role.start === "pool" && !ladder.includes("pool"))) {
    return withoutLadder(request, "pool", "The role has no tier and uses the pool");
  }
  const { wanted, floor, story } = aim(request, role);
  const resets: number[] = [];
  for (const tier of ladder.slice(floor, wanted + 1).reverse()) {
    const out = whyUnusable(request, `@${tier}`);
    if (!out) {
      const walkedDown = tier !== ladder[wanted];
      if (walkedDown) story.push(`it walks down to ${tier}`);
      return { kind: "chosen", selector: `@${tier}`, tier, walkedDown, reason: `${story.join("; ")}.` };
    }
    story.push(`${tier} has no usable model (${out.why})`);
    if (out.until !== undefined) resets.push(out.until);
  }
  story.push(floor > 0 ? `it may not go below ${ladder[floor]}` : "there is no lower tier");
  return {
    kind: "wait",
    reason: `${story.join("; ")}.`,
    until: resets.length > 0 ? Math.min(...resets) : undefined,
  };
}
