// What the app hands to dispatch: settings as plain data, and the parts that have effects.
import type { Forge, MergeMethod } from "@nightloom/forge";
import type { Gateway } from "@nightloom/gateway";
import type { Slot, Tier } from "@nightloom/pool-core";
import type { ReviewOptions } from "@nightloom/review";
import type { Store } from "@nightloom/store";
import type { Tracer } from "@nightloom/tracer";
import type { Agent, Mirror, SandboxOptions } from "@nightloom/worker";
import type { Chains } from "./chains/built-in-chains.ts";

export type Limits = {
  workers: number;
  dailySpend: number;
  runSpend: number;
  runMinutes: number;
  silentMinutes: number;
  attempts: number;
  continuations: number;
  followUps: number;
  openPullRequests: number;
  freeDiskGb: number;
  pollSeconds: number;
  takeoverSeconds: number;
};

/** How work is done in one repository. */
export type RepoSettings = {
  chain: string;
  setup: string[];
  checks: string[];
  quality: string[];
  before: string[];
  after: string[];
  lockFiles: Record<string, string>;
  sensitive: string[];
  protected: string[];
  sharedFiles?: string[] | undefined;
  workers?: number | undefined;
  merge: "auto" | "off";
  mergeMethod?: MergeMethod | undefined;
  /** How long after a push a commit with no CI counts as having none. */
  ciGraceSeconds: number;
  commit: { author: string; signOff: boolean; title: string };
  providers?: string[] | undefined;
  agent: Agent;
  roles: Record<string, { start: string; upTo?: string | undefined; floor?: string | undefined }>;
  council: ReviewOptions["council"];
  sandbox: SandboxOptions;
  env: Record<string, string>;
  passEnv: string[];
};

/** Where issues are filed. `unlabelled` is the repository of an issue with no `repo:NAME` label. */
export type Tracker = { name: string; forge: Forge; unlabelled?: string | undefined };

export type Repo = { name: string; settings: RepoSettings; forge: Forge; tracker: Tracker };

/** Enough to decide: planning needs no more, and changes nothing. */
export type Site = {
  repos: Repo[];
  limits: Limits;
  tiers: Tier[];
  chains: Chains;
  stateDir: string;
  store: Store;
  gateway: Gateway;
  pool(): readonly Slot[];
  /** False for a model that its local server says it does not have. */
  isServed(model: string): Promise<boolean>;
};

/** A line for the person who watches. It may hold text from issues and models. */
export type Progress = { repo?: string; issue?: number; level: "step" | "detail" | "warning"; text: string };

/** Enough to act. */
export type Workplace = Site & {
  machine: string;
  /** The machine and its state folder, which tells two conductors on one machine apart. */
  place: string;
  /** The gateway's origin, for agents. */
  gatewayUrl: string;
  tracer: Tracer;
  /** Keeps prompts and replies in the trace. */
  keepBodies: boolean;
  env: Record<string, string | undefined>;
  /** Where `before` and `after` commands run. */
  hostFolder: string;
  /** Keys and tokens, to keep out of logs and changes. */
  secrets: string[];
  mirror(repo: Repo): Promise<Mirror>;
  report(progress: Progress): void;
};
