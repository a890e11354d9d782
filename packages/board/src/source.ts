import type { Finding, ReviewResult } from "@nightloom/review";
import type { CheckRecord, ReviewRecord, Run, Viewpoint } from "@nightloom/runs";
import type { Controls, Store } from "@nightloom/store";
import type { Timeline, TraceReader } from "@nightloom/tracer";
import type { SlotView } from "./answers.ts";

/** One look at an installation. The board opens one for each answer, and only reads through it. */
export type Reading = AsyncDisposable & {
  store: {
    now: Store["now"];
    runs: Pick<Store["runs"], "get" | "active" | "latest" | "list">;
    controls: Pick<Store["controls"], "get">;
    spend: Pick<Store["spend"], "inLastDay" | "byRun" | "byDay" | "dearestIssues" | "ofIssues" | "byModel">;
    ledger: Pick<Store["ledger"], "marks">;
  };
  traces: TraceReader;
  limits: { dailySpend: number; runSpend: number };
  /** The names of the repositories. */
  repos: string[];
  /** The machines on which a conductor is alive. */
  conductors: string[];
  lastPass: Controls["lastPass"];
  viewpoint: Viewpoint;
  /** Evidence in the words that the command line and the pull request use. */
  words: {
    proof(run: Run): string[];
    candidates(run: Run): string[];
    check(check: CheckRecord): string;
    tally(finding: Finding): string;
  };
  slots(): Promise<SlotView[]>;
  timeline(run: Run): Promise<Timeline>;
  /** A unified diff, or why there is none. */
  diff(run: Run): Promise<{ text: string } | { reason: string }>;
  /** Nothing when the review's files are gone. */
  review(run: Run, record: ReviewRecord): Promise<ReviewResult | undefined>;
};
