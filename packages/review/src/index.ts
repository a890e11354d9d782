export type { Claim, Finding, Verdict } from "@nightloom/council";
export type { ReviewResult } from "./review-result.ts";
