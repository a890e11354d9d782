/** An issue on any forge. */
export type Issue = {
  number: number;
  title: string;
  body: string;
  /** In lower case. */
  labels: string[];
  state: "open" | "closed";
  /** A web address, or the path of the file. */
  url: string;
  /** How another repository names it, such as `acme/shop#12`. */
  reference: string;
};

/** Whether an issue may be worked on. `detail` names the person and the way out. */
export type Trust =
  | { kind: "trusted" }
  | { kind: "queued-by-stranger"; detail: string }
  | { kind: "edited-by-stranger"; detail: string };

/** An issue that carries the queue label. */
export type QueuedIssue = Issue & {
  trust: Trust;
  /** The open issues that the forge itself says block this one, open sub-issues included. */
  blockedBy: Blocker[];
  /** The issue of which the forge itself says this is a sub-issue. */
  parent?: number;
};

/** An open issue that blocks another. `repository` is set when it lies in a different one. */
export type Blocker = { number: number; repository?: string };

/** An issue file that cannot be read. `message` starts with the file and line, and ends with the way out. */
export type BrokenIssue = { number?: number; file: string; message: string };

/** The queued issues at one moment. */
export type Queue = {
  issues: QueuedIssue[];
  broken: BrokenIssue[];
  /** A listed issue's comments, no older than the listing. Those that have not changed cost no request. */
  listComments(number: number): Promise<Comment[]>;
};

/** A comment on an issue. */
export type Comment = {
  id: string;
  author: string;
  body: string;
  /** Its author has write permission. */
  trusted: boolean;
  /** The conductor wrote it. It may quote a model, so it declares nothing and answers nothing. */
  ours: boolean;
  createdAt: number;
  updatedAt: number;
};

/** Labels to add and to remove. */
export type LabelChange = {
  add?: string[];
  remove?: string[];
  /** A person asked for it, so the local forge writes the issue file even inside their checkout. */
  byUser?: boolean;
};

/** An issue to create. `parent` and `blockedBy` become native links where the forge has them. */
export type NewIssue = {
  key: string;
  title: string;
  body: string;
  labels?: string[];
  parent?: number;
  blockedBy?: number[];
};
