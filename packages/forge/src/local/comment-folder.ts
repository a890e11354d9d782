import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Comment } from "../issue.ts";
import { safeKey } from "../safe-key.ts";
import { listFolder, writeText } from "./state-files.ts";

type Author = "nightloom" | "user";

// An edit replaces the file, so its name keeps the time at which it was first written.
const WRITTEN = /^(\d{13})-(nightloom|user)-(.+)\.md$/;

/** Reads a folder with one Markdown file for each comment. A person may add files under any name. */
export function readComments(folder: string): Comment[] {
  return listFolder(folder)
    .filter((name) => /^[^.].*\.md$/i.test(name))
    .map((name) => {
      const [, time, author = "user"] = WRITTEN.exec(name) ?? [];
      const path = join(folder, name);
      const changedAt = Math.floor(statSync(path).mtimeMs);
      const createdAt = time ? Number(time) : changedAt;
      const body = new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n").trimEnd();
      const updatedAt = Math.max(createdAt, changedAt);
      return { id: name, author, body, trusted: true, ours: author === "nightloom", createdAt, updatedAt };
    })
    .sort((a, b) => a.createdAt - b.createdAt);
}

/** Writes the author's one comment with this key. */
export function writeComment(folder: string, author: Author, key: string, body: string): void {
  const ending = `-${author}-${safeKey(key)}.md`;
  const comments = readComments(folder);
  const earlier = comments.find(({ id }) => id.slice(13) === ending);
  if (earlier && (author === "user" || earlier.body === body.trimEnd())) return;
  const time = Math.max(Date.now(), (comments.at(-1)?.createdAt ?? 0) + 1);
  writeText(join(folder, earlier?.id ?? `${time}${ending}`), `${body.trimEnd()}\n`);
}
