// What the read API answers. The page shares these types, so this file imports nothing.
// Times are epoch milliseconds, and money is US dollars.

/** A run's state, as `view` gives it. */
export type ShownState =
  | ("queued" | "running" | "interrupted" | "parked" | "blocked")
  | ("ready" | "merged" | "closed" | "done" | "draft" | "failed" | "cancelled");

type Verdict = "ship" | "fix" | "rethink" | "undecided";

/** A run in a list. */
export type RunCard = {
  id: string;
  repo: string;
  /** 0 for a run with no issue. */
  issue: number;
  title: string;
  state: ShownState;
  cause?: string;
  reason?: string;
  /** What a person can do, with commands in backticks. */
  next?: string;
  wakeAt?: number;
  machine: string;
  branch: string;
  /** `url` is absent on the local forge. */
  pullRequest?: { number: number; url?: string; note?: string };
  proof?: "proven" | "unproven" | "exempt";
  verdict?: Verdict;
  files: number;
  warnings: number;
  cost: number;
  /** Its steps, and the place of the one that it is at. */
  progress: { steps: string[]; at: number };
  /** The newest line of a running agent's log. */
  doing?: string;
  createdAt: number;
  updatedAt: number;
};

/** A queued issue that the last pass did not start. */
export type HoldCard = {
  repo: string;
  issue: number;
  title: string;
  reason: string;
  detail: string;
  holder: { kind: string; repo?: string; issue?: number; runId?: string };
  since: number;
  until?: number;
};

/** The answer to one of the morning's questions. `total` also counts what is not listed. */
export type Group = { runs: RunCard[]; holds: HoldCard[]; total: number };

export type SlotView = {
  model: string;
  state: "ready" | "cooling" | "benched";
  until?: number;
  reason?: string;
  fallback: boolean;
  load: number;
  ceiling: number;
};

/** `day` is the day's first moment, in the zone that was asked for. */
export type DayCost = { day: number; cost: number };

/** `GET /api/overview` */
export type Overview = {
  now: number;
  conductors: string[];
  paused: { all: boolean; repos: string[] };
  lastPassAt?: number;
  problems: string[];
  needsYou: Group;
  ready: Group;
  running: Group;
  held: Group;
  finished: RunCard[];
  slots: SlotView[];
  spend: { lastDay: number; dailySpend: number; days: DayCost[] };
};

/** `GET /api/runs` */
export type RunList = { now: number; runs: RunCard[]; more: boolean };

export type ModelTotal = { model: string; cost: number; calls: number; input: number; output: number };

/** `GET /api/spend`. `estimated` is the part of `total` for which no provider gave a count. */
export type Spend = {
  now: number;
  total: number;
  estimated: number;
  lastDay: number;
  dailySpend: number;
  runSpend: number;
  days: DayCost[];
  /** The dearest. Calls outside any issue have no `repo`. */
  issues: { repo?: string; issue?: number; title?: string; runId?: string; cost: number }[];
  otherIssues: { count: number; cost: number };
  models: ModelTotal[];
};

export type CallEntry = {
  kind: "call";
  at: number;
  slot?: string;
  inputTokens: number;
  outputTokens: number;
  cost: number;
  waitMs: number;
  durationMs: number;
  failovers: { slot: string; cause: string }[];
  error?: string;
};

export type Entry = CallEntry | { kind: "note" | "tiering" | "warning"; at: number; text: string };

export type StepView = {
  id: string;
  name: string;
  status: "running" | "ok" | "failed" | "sent-back" | "cancelled" | "paused" | "interrupted";
  attempt: number;
  machine?: string;
  startedAt: number;
  endedAt: number;
  entries: Entry[];
};

type CheckView = {
  command: string;
  head: string;
  passed: boolean;
  flaky?: boolean;
  /** Set when it fails only as the base does. */
  oldFailures?: string[];
  failsOnBase?: boolean;
  output?: string;
  durationMs: number;
};

export type FindingView = {
  file?: string;
  line?: number;
  severity: string;
  title: string;
  evidence: string;
  suggestion?: string;
  status?: string;
  authors: string[];
  votes: { model: string; vote: "agree" | "dispute" | "neutral"; reason: string }[];
};

/** `seats` is absent, and findings have no votes, when the review's files are gone. */
export type ReviewView = {
  head: string;
  verdict: Verdict;
  summary: string;
  cost: number;
  chair?: string;
  seats?: { model: string; family: string; state: string; summary: string; cost: number }[];
  findings: FindingView[];
  degradations: string[];
};

/** `GET /api/runs/ID` */
export type RunDetail = {
  now: number;
  run: RunCard;
  issueUrl?: string;
  task: string;
  chain: string;
  risk: string;
  lane?: string[];
  head?: string;
  runSpend: number;
  models: ModelTotal[];
  warnings: string[];
  /** What each agent step had to say. */
  notes: { step: string; text: string }[];
  steps: StepView[];
  log: { seq: number; at: number; text: string }[];
  checks: CheckView[];
  /** Whether the tests notice the change, as of `commit`. */
  proof?: { result: string; commit: string; lines: string[] };
  reviews: ReviewView[];
  /** The same issue's other runs. */
  others: RunCard[];
};

export type DiffLine = { kind: "add" | "del" | "normal" | "hunk"; text: string; old?: number; new?: number };

/** `cut`: it has more lines than are listed. */
export type DiffFile = {
  path: string;
  status: "added" | "deleted" | "renamed" | "copied" | "modified";
  from?: string;
  added: number;
  removed: number;
  lines: DiffLine[];
  cut: boolean;
};

/** `GET /api/runs/ID/diff`. `note` says why there is no diff, or not all of it. */
export type Diff = { files: DiffFile[]; note?: string };
