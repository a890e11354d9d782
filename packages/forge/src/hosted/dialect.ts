import type { CodeHost } from "../core/forge.ts";
import type { Attachment, NewIssue, QueuedIssue } from "../core/issue.ts";
import type {
  Account,
  InlineComment,
  InlinePlace,
  MergeMethod,
  MergeOutcome,
  MergeState,
  PullRequest,
  PullRules,
} from "../core/pull-request.ts";
import type {
  JudgedIssue,
  WireIssue,
  WireLabel,
  WirePull,
  WireReview,
  WireReviewComment,
  WireUser,
} from "./wire.ts";

/** Something that was done to an issue. Edits of the body are not among these. */
export type IssueEvent = { by: WireUser; at: number } & (
  | { kind: "labelled"; label: string }
  | { kind: "retitled" }
  | { kind: "commented"; id: string }
);

/** An edit of an issue's body. */
export type Edit = { login: string; at: number };

/** What GitHub and Gitea do differently about people. */
export interface PeopleDialect {
  /** Gives undefined for a token that may not ask, such as a workflow's. */
  whoAmI(): Promise<string | undefined>;
  readAccount(): Promise<Account | undefined>;
  canWrite(login: string): Promise<boolean>;
}

/** What they do differently about issues. */
export interface IssueDialect {
  /** The query that narrows a list of issues, to one author's if given. */
  listFilter(author?: string): Record<string, string | undefined>;
  /** Oldest first. */
  readEvents(issue: JudgedIssue): Promise<IssueEvent[]>;
  /** Gives undefined where the forge does not say. */
  readEdits(issue: JudgedIssue): Promise<Edit[] | undefined>;
  readAttachment(number: number, url: string, mostBytes: number): Promise<Attachment>;
  readLinks(issue: WireIssue): Promise<Pick<QueuedIssue, "blockedBy" | "parent">>;
  link(issue: WireIssue, links: Pick<NewIssue, "blockedBy" | "parent">): Promise<void>;
  addLabels(number: number, names: string[]): Promise<void>;
  /** How a label is named in a URL. */
  labelId(label: WireLabel): string;
}

export interface MergeQueue {
  read(pull: PullRequest): Promise<Omit<MergeState, "stamp">>;
  /** Gives undefined where the base has no merge queue. */
  enter(pull: PullRequest): Promise<MergeOutcome | undefined>;
  leave(pull: PullRequest): Promise<void>;
}

/** What they do differently about pull requests. */
export interface PullDialect {
  /** The path that lists the refs with a prefix. */
  refsPath: string;
  /** The branch's pull requests, in any order. */
  findPulls(branch: string, base: () => Promise<string>): Promise<WirePull[]>;
  /** The issues that are linked to each of these open pull requests beside its text, by its number. */
  readLinkedIssues?(open: WirePull[]): Promise<Map<number, number[]>>;
  /** Drafts that are a state of their own. Without it, a draft is a title that starts with `WIP:`. */
  setDraft?(pull: WirePull, draft: boolean): Promise<void>;
  readDiff(pull: PullRequest): Promise<string>;
  readFile(commit: string, path: string): Promise<string>;
  readRules(base: string, branch: string): Promise<PullRules>;
  /** Why a person with plain write permission could not merge it, where the forge might let our token through. */
  findMergeBlocker(pull: WirePull): Promise<string | undefined>;
  queue?: MergeQueue;
  /** Throws the forge's refusal. */
  merge(pull: PullRequest, method: MergeMethod): Promise<void>;
}

/** A review as it is sent: its texts carry their marks. */
type MarkedReview = { commit: string; body: string; comments: InlineComment[] };

/** What they do differently about reviews. */
export interface ReviewDialect {
  /** The inline comments of submitted reviews, oldest first. */
  readInline(pull: PullRequest, reviews: WireReview[]): Promise<WireReviewComment[]>;
  /** Whether a person has an unsent review under our account, which a review of ours would send or clash with. */
  hasDraft(pull: PullRequest, ownDrafts: WireReview[]): Promise<boolean>;
  replyInline(pull: PullRequest, to: InlinePlace, body: string): Promise<void>;
  post(pull: PullRequest, review: MarkedReview): Promise<void>;
  /** Makes `ours` one review with this content, of which `fresh` is not yet posted. Gives false if it cannot. */
  revise(
    pull: PullRequest,
    ours: WireReview[],
    review: MarkedReview,
    fresh: InlineComment[],
  ): Promise<boolean>;
}

/** Their CI has nothing in common but what is asked of it. */
export type Ci = Pick<CodeHost, "checks" | "rerun">;
