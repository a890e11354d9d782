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
  /** Left out on the local forge, and for a deleted account. */
  author?: string;
  /** The addresses of files that are attached beside the text. */
  attachments?: string[];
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
  /** When the label was last set. `after` has the comments that are known to have come before, in the same second. */
  queued?: { at: number; after?: string[] };
  /** The people that it is assigned to. An account that is only the conductor's is not among them. */
  assignees?: string[];
};

/** Someone else's open pull request, which says that it closes an issue. */
export type ClosingPull = { author: string; url: string; createdAt: number };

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
  /** When its text last changed. */
  updatedAt: number;
  attachments?: string[];
};

/** The id under which `getOpening` gives an issue's own text. */
export const OPENING = "opening";

/** A file that is attached to an issue. `elsewhere` is an address that is not the forge's, and was not fetched. */
export type Attachment =
  { kind: "read"; bytes: Uint8Array } | { kind: "elsewhere" | "missing" | "too-large" };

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
