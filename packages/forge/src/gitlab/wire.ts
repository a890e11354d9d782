// The parts of GitLab's replies that are read.
import type { WireComment, WireUser } from "../hosted/wire.ts";
import { restore } from "./quick-actions.ts";

export type User = { id: number; username: string };

export type Project = {
  id: number;
  default_branch?: string | null;
  visibility?: string;
  archived?: boolean;
  issues_enabled?: boolean;
  builds_access_level?: string;
  merge_method?: "merge" | "rebase_merge" | "ff";
  squash_option?: "never" | "always" | "default_on" | "default_off";
  merge_trains_enabled?: boolean;
};

type Item = {
  id: number;
  iid: number;
  title: string;
  description: string | null;
  state: string;
  author: User | null;
  web_url: string;
  created_at: string;
  updated_at: string;
};

export type GitLabIssue = Item & {
  labels: string[];
  assignees?: User[];
  user_notes_count: number;
  confidential?: boolean;
};

export type Pipeline = {
  id: number;
  project_id: number;
  sha: string;
  ref: string;
  status: string;
  source: string;
  web_url: string;
};

export type MergeRequest = Item & {
  draft: boolean;
  source_branch: string;
  target_branch: string;
  source_project_id: number | null;
  target_project_id: number;
  sha: string | null;
  detailed_merge_status?: string;
  has_conflicts?: boolean;
  /** These three come only with a single merge request. The count is "1000+" when the diff is cut. */
  changes_count?: string | null;
  diff_refs?: { base_sha: string; start_sha: string; head_sha: string } | null;
  head_pipeline?: Pipeline | null;
};

type Lines = { old_line?: number | null; new_line?: number | null };

export type Position = Lines & {
  base_sha: string;
  head_sha: string;
  old_path: string;
  new_path: string;
  line_range?: { start?: Lines } | null;
};

export type Note = {
  id: number;
  body: string;
  author: User | null;
  created_at: string;
  updated_at: string;
  /** GitLab wrote it, to record something that its author did. */
  system: boolean;
  internal?: boolean;
  resolved?: boolean;
  position?: Position | null;
};

export type Discussion = { id: string; individual_note: boolean; notes: Note[] };

export type Branch = {
  name: string;
  commit: { id: string };
  protected: boolean;
  developers_can_push: boolean;
  developers_can_merge: boolean;
};

export const toUser = (user: User | null): WireUser => user && { login: user.username, id: user.id };

/** A note in the shape that the code for all servers reads. */
export function toComment({ id, body, author, created_at, updated_at }: Note): WireComment {
  return { id, body: restore(body), user: toUser(author), created_at, updated_at };
}
