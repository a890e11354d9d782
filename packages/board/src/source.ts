import type { Attention } from "@nightloom/dispatch";
import type { ReviewResult } from "@nightloom/review";
import type { HoldRecord, ReviewRecord, Run, Store } from "@nightloom/store";
import type { Timeline, TraceReader } from "@nightloom/tracer";
import type { SlotView } from "./answers.ts";

/** One look at an installation. The board opens one for each answer, and only reads through it. */
export type Reading = AsyncDisposable & {
  store: {
    now: Store["now"];
    runs: Pick<Store["runs"], "get" | "active" | "latest" | "list">;
    controls: Pick<Store["controls"], "get">;
    spend: Pick<Store["spend"], "inLastDay" | "byRun" | "byDay" | "byIssue" | "byModel">;
  };
  traces: TraceReader;
  limits: { dailySpend: number; runSpend: number };
  /** The machines on which a conductor is alive. */
  conductors: string[];
  /** Whether a live process has this run in hand. */
  isAlive(run: Run): boolean;
  attentionOf(run: Run): Attention;
  holdNeedsPerson(hold: HoldRecord): boolean;
  /** What a person can do about a run, with commands in backticks. */
  wayOut(run: Run): string | undefined;
  slots(): Promise<SlotView[]>;
  timeline(run: Run): Promise<Timeline>;
  /** A unified diff, or why there is none. */
  diff(run: Run): Promise<{ text: string } | { reason: string }>;
  /** Nothing when the review's files are gone. */
  review(run: Run, record: ReviewRecord): Promise<ReviewResult | undefined>;
};
