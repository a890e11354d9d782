// The parts of GitHub's and Gitea's replies that are read. Most are the same on both.
import type { InlinePlace } from "../core/pull-request.ts";

/** A deleted account is null. */
export type WireUser = { login: string; id: number; type?: string } | null;

export type WireLabel = { id: number; name: string };

type WireAsset = { browser_download_url: string; created_at: string };

export type WireIssue = {
  id: number;
  number: number;
  title: string;
  body?: string | null;
  state: string;
  labels: WireLabel[] | null;
  user: WireUser;
  html_url: string;
  created_at: string;
  updated_at: string;
  /** How many it has. */
  comments: number;
  pull_request?: object | null;
  assignees?: WireUser[] | null;
  assets?: WireAsset[] | null;
};

/** As much of an issue as judging its trust takes. */
export type JudgedIssue = Pick<WireIssue, "number" | "body" | "user" | "created_at" | "updated_at">;

export type WireComment = {
  id: number;
  body?: string | null;
  user: WireUser;
  created_at: string;
  updated_at: string;
  assets?: WireAsset[] | null;
};

/** An inline comment, with its place as a dialect has worked it out. */
export type WireReviewComment = WireComment & {
  place: Omit<InlinePlace, "above">;
  /** It opens a thread that is resolved, or its review is dismissed. */
  settled: boolean;
};

export type WireReview = {
  id: number;
  body?: string | null;
  user: WireUser;
  state: string;
  submitted_at?: string;
  dismissed?: boolean;
};

export type WirePull = {
  number: number;
  node_id?: string;
  title: string;
  body?: string | null;
  state: string;
  draft?: boolean;
  merged_at?: string | null;
  mergeable?: boolean | null;
  mergeable_state?: string;
  user: WireUser;
  created_at: string;
  updated_at: string;
  html_url: string;
  head: { ref: string; label: string; sha: string; repo: { id: number } | null };
  base: { ref: string; sha?: string; repo: { id: number } };
};

export type WireRepository = {
  default_branch: string;
  archived?: boolean;
  has_issues?: boolean;
  /** Those of the token's account. */
  permissions?: { admin?: boolean };
  allow_squash_merge?: boolean;
  /** GitHub's name, and Gitea's. */
  allow_merge_commit?: boolean;
  allow_merge_commits?: boolean;
};
