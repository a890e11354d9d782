import type { Declarations } from "@nightloom/admission";
import type { Risk, Signals } from "@nightloom/tiering";
import type { ActionRecord } from "./actions.ts";
import type { MergeAttempt, Round, TaskComment } from "./conversation.ts";
import type { Stack } from "./stack.ts";
import type { Status } from "./status.ts";
import type { ChainStep, Step } from "./steps.ts";
import type { Subject } from "./subject.ts";
import type { Work } from "./work.ts";

/** What a run was asked to do, as admission read it. */
export type RunTask = {
  title: string;
  body: string;
  /** Where the issue is, and how a pull request names it. Absent for `conductor do`. */
  source?: { url: string; reference: string } | undefined;
  comments: TaskComment[];
  /** What the issue holds and the agent is not shown, each in a few words. */
  leftOut?: string[] | undefined;
  /** The addresses of screenshots, each with the issue that names it. */
  images?: { issue: number; url: string }[] | undefined;
  /** Names each text that people with write permission had posted when the issue was read. */
  heard?: string[] | undefined;
  declarations: Declarations;
  parent?: number | undefined;
  chain: { name: string; steps: ChainStep[] };
  risk: { risk: Risk; signals: Signals };
  /** What admission expected it to cost. */
  estimate: number;
};

/** One try at a change, and how it went. */
export type Attempt = {
  selector: string;
  models: string[];
  cost: number;
  solved?: boolean;
  /** Its number, when it was one of several candidates. */
  candidate?: number | undefined;
  /** Its change is not the run's: another candidate was chosen, or none is yet. */
  discarded?: boolean | undefined;
  /** By the report of an agent on the user's own plan, which the gateway does not meter. */
  planTokens?: { input: number; output: number } | undefined;
};

/** How an agent's turn ended, with its last words. */
export type TurnEnding = {
  kind: "finished" | "asked" | "stopped" | "failed";
  text: string;
  /** Its reason for making no change. */
  declined?: { kind: "no-change-needed" | "cannot-do"; reason: string } | undefined;
  noTestNeeded?: string | undefined;
  /** Its name for the change. */
  title?: string | undefined;
};

/** A start of an agent: written before it, and again with its ending, so that a crash pays for nothing twice. */
export type Turn = {
  /** The run's spend by model when the agent started, kept until the turn's own cost is in its attempt. */
  spent?: Record<string, { calls: number; cost: number }> | undefined;
  ending?: TurnEnding | undefined;
};

/** More work on an open pull request. An `update` only brings it up to date, and is not counted. */
export type FollowUp = {
  kind: "comments" | "ci" | "conflict" | "verify" | "update";
  /** What the agent is told of it. */
  request: string;
};

/** What a run has yet to do, and what its next agent must hear. */
export type Agenda = {
  todo: Step[];
  turn?: Turn | undefined;
  /** What failed, or a person's answer. */
  feedback?: string | undefined;
  followUp?: FollowUp | undefined;
};

/** A run's pull request, as it was last seen. */
export type PullRequestRecord = {
  number: number;
  url: string;
  state: "open" | "merged" | "closed";
  pushedAt: number;
  /** The conductor made it a draft. A draft that a person made stays one. */
  draft?: boolean;
  /** It deletes or skips a test, so it never merges by itself. */
  weakensTests?: boolean;
  /** Why it does not merge by itself, where `merge: auto` is set. */
  note?: string | undefined;
  attempt?: MergeAttempt | undefined;
};

/** Where a run's working copy is. Only in a fleet is there a `place`: the machine and its state folder. */
export type RunHost = { machine: string; place?: string | undefined };

/** A run before it is stored. */
export type NewRun = {
  id: string;
  repo: string;
  subject: Subject;
  task: RunTask;
  /** The repository's settings and the limits, as they were when it was last admitted. */
  settings: Record<string, unknown>;

  status: Status;
  /** The forge shows its status, and it has no working copy left unless it is unfinished. */
  settled: boolean;
  /** Its issue is open and has the queue label, or it is a recent task. */
  wanted: boolean;
  /** Absent until a conductor has taken it. */
  host?: RunHost | undefined;
  /** Why its repository last refused it. While the run is unfinished, this holds the repository's queue. */
  refusal?: string | undefined;
  /**
   * Set when a person asks for a new run, from this one's work or from the base. A draft that must only be
   * `moved` off a rewritten base asks for one itself.
   */
  retry?: "kept" | "fresh" | "moved" | undefined;
  /** It follows an earlier run, so a pull request that has ended does not stop it. */
  isRetry: boolean;

  agenda: Agenda;
  work: Work;
  pullRequest?: PullRequestRecord | undefined;
  stack?: Stack | undefined;
  /** What each agent step had to say, by the step's kind. */
  notes: Partial<Record<string, string>>;
  /** The agent's name for the change. */
  title?: string | undefined;
  /** What the builder said of its first version, once a later account has replaced that. */
  firstAccount?: string | undefined;
  round?: Round | undefined;
  /** What counts against its limits. `failures` moves it up the ladder; `breaks` are not its fault. */
  used: { attempts: number; failures: number; continuations: number; followUps: number; breaks: number };
  /** A conductor died of its own work during the step under way. This run may be the cause. */
  suspect?: boolean | undefined;
  attempts: Attempt[];
  /** What its turns cost that change no file, and so belong to no attempt. */
  readingCost?: number | undefined;
  /** What has happened on its pull request and has been dealt with. */
  handled: string[];
  /** What people have asked of it, oldest first. Read it with `actionsOf`. */
  actions?: ActionRecord[] | undefined;
  /** Everything that worked less well than it should. */
  warnings: string[];
};

/** A stored run. */
export type Run = NewRun & {
  /** Counts every write; a write from an older version is refused. */
  version: number;
  /** Counts its changes of status; spending under an older epoch is refused. */
  epoch: number;
  /** A later run has taken its place. */
  replaced: boolean;
  /** What its agent has changed since the head, as last probed. */
  touched: string[];
  createdAt: number;
  updatedAt: number;
};
