// An issue file can be deleted and its number taken by another, which would inherit its branch, labels and comments.
import { hash } from "node:crypto";
import { basename } from "node:path";
import type { Issue } from "../core/issue.ts";

/** What an issue was when the conductor last labelled it. */
export type Identity = { file: string; title: string; body: string };

export function identityOf({ url, title, body }: Issue): Identity {
  return { file: basename(url), title, body: hash("sha256", body).slice(0, 12) };
}

/** People rename files and rewrite issues, but seldom all at once, and hardly once the work is merged. */
export function isAnotherIssue(was: Identity, now: Identity, fate: "open" | "closed" | "merged"): boolean {
  const [file, title, body] = [was.file !== now.file, was.title !== now.title, was.body !== now.body];
  if (fate === "merged") return title || (file && body);
  return file && title && (body || fate === "closed");
}
