// What the API takes and answers. The page shares these types, so this file imports nothing.
// Times are epoch milliseconds, and money is US dollars.

/** A run's state, as `view` gives it. */
type ShownState =
  | ("queued" | "running" | "interrupted" | "parked" | "blocked")
  | ("ready" | "merged" | "closed" | "done" | "draft" | "failed" | "cancelled");

/** The word on a run's badge: its state, or what a blocked run waits for. */
export type RunWord = ShownState | "question" | "approval";

/** What can be done with a run. The first four are all an `unblock`. */
export type Offer = "answer" | "allow" | "shrink" | "wake" | "cancel" | "retry" | "change" | "merge";

/** With an empty `answer`, a held change is allowed as it is. */
export type RunAction =
  | { kind: "unblock"; answer: string }
  | { kind: "cancel" }
  | { kind: "retry"; from: "kept" | "fresh" }
  | { kind: "change"; request: string }
  | { kind: "merge" };

/** The body of `POST /api/actions`. `commit` and `stamp` are those of the card that the person saw. */
export type ActionRequest =
  | (RunAction & { run: string; commit: string; stamp: string })
  | { kind: "mark"; run: string; commit: string; finding: string; right: boolean }
  | { kind: "pause"; repo?: string }
  | { kind: "resume"; repo?: string };

/** What `POST /api/actions` answers. An action that needs a forge is `waiting` for a conductor. */
export type ActionAnswer = { state: "waiting" | "done" | "refused"; detail: string };

/** An action on record. `text` is the person's answer or request. */
export type ActionView = ActionAnswer & {
  kind: RunAction["kind"];
  text?: string;
  commit: string;
  at: number;
};

type Verdict = "ship" | "fix" | "rethink" | "undecided";

/** A run in a list. */
export type RunCard = {
  id: string;
  repo: string;
  /** 0 for a run with no issue. */
  issue: number;
  title: string;
  state: ShownState;
  word: RunWord;
  /** Its head; empty before it has one. */
  commit: string;
  /** Changes with its status and with each action. */
  stamp: string;
  offers: Offer[];
  /** The latest thing that a person asked of it. */
  action?: ActionView;
  cause?: string;
  reason?: string;
  /** Why it has not gone on, or started again. */
  wait?: string;
  /** What a person can do, with commands in backticks. */
  next?: string;
  wakeAt?: number;
  machine: string;
  branch: string;
  /** `url` is absent on the local forge. */
  pullRequest?: { number: number; url?: string; note?: string };
  /** Its place in a stack, in a sentence. */
  stack?: string;
  /** Of its head. */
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
  /** The issue's own run, where that has ended and can be tried again. */
  runId?: string;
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
  /** What a command that the page names needs at its end. */
  flags: string;
  conductors: string[];
  repos: string[];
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

/** `estimated` is the part of `cost` for which no provider gave a count. */
export type ModelTotal = {
  model: string;
  cost: number;
  estimated: number;
  calls: number;
  input: number;
  output: number;
};

/** What an issue has ever cost. `runs` has the cost of each of its runs, oldest first. */
export type WholeCost = { total: number; estimated: number; runs: number[] };

/** `GET /api/spend`. `estimated` is the part of `total` for which no provider gave a count. */
export type Spend = {
  now: number;
  total: number;
  estimated: number;
  lastDay: number;
  dailySpend: number;
  runSpend: number;
  days: DayCost[];
  /** Dearest first, by their `cost` in the period. Calls outside any issue have no `issue`. */
  issues: { repo?: string; issue?: number; title?: string; runId?: string; cost: number; ever?: WholeCost }[];
  /** All that are not listed, those that were skipped included. */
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
  /** How it ended, in the trace's word. */
  outcome?: string;
  attempt: number;
  /** Set where an attempt or a follow-up begins, in a run that has more than one. */
  heading?: string;
  machine?: string;
  startedAt: number;
  endedAt: number;
  entries: Entry[];
};

export type CheckView = {
  command: string;
  head: string;
  passed: boolean;
  flaky?: boolean;
  /** Set when it fails only as the base does. */
  oldFailures?: string[];
  failsOnBase?: boolean;
  /** What follows "passed" or "failed" in a sentence. */
  remark?: string;
  output?: string;
  durationMs: number;
};

export type FindingView = {
  id?: string;
  /** Empty for a finding about the whole change. */
  file: string;
  /** 0 for a finding with no line. */
  line: number;
  severity: string;
  title: string;
  evidence: string;
  suggestion?: string;
  status?: string;
  /** It counts against the change. `why` says why, or why not. */
  stands: boolean;
  why?: string;
  /** What a person has said of it. */
  mark?: "right" | "wrong";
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
  /** The branch that it is for. */
  base?: string;
  runSpend: number;
  models: ModelTotal[];
  issueCost?: WholeCost;
  warnings: string[];
  /** What each agent step had to say. */
  notes: { step: string; text: string }[];
  steps: StepView[];
  log: { seq: number; at: number; text: string }[];
  checks: CheckView[];
  /** Whether the tests notice the change. There is no `result` when nothing was proven about its head. */
  proof: { result?: RunCard["proof"]; lines: string[] };
  /** How each candidate fared, where there were several. */
  candidates: string[];
  reviews: ReviewView[];
  /** Oldest first. */
  actions: ActionView[];
  /** The same issue's other runs. */
  others: RunCard[];
};

export type DiffLine = { kind: "add" | "del" | "normal" | "hunk"; text: string; old?: number; new?: number };

/** `cut`: it has more lines than are listed. */
export type DiffFile = {
  path: string;
  status: "added" | "deleted" | "renamed" | "modified";
  from?: string;
  added: number;
  removed: number;
  lines: DiffLine[];
  cut: boolean;
};

/** `GET /api/runs/ID/diff`. `note` says why there is no diff, or not all of it. */
export type Diff = { commit: string; files: DiffFile[]; note?: string };
