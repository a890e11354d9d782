import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ForgeError } from "../core/forge-error.ts";
import type { Comment } from "../core/issue.ts";
import { safeKey } from "../core/safe-key.ts";
import { listFolder, writeText } from "./state-files.ts";

// An edit replaces the file, so its name keeps the time at which it was first written.
const WRITTEN = /^(\d{13})-(nightloom|user)-(.+)\.md$/;

function readBody(path: string): string {
  const bytes = readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new ForgeError("refused", `${path}: this is not UTF-8 text; save the file as UTF-8`);
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n").trimEnd();
}

/** Reads a folder with one Markdown file for each comment. A person may add files under any name. */
export function readComments(folder: string): Comment[] {
  return listFolder(folder)
    .filter((name) => /^[^.].*\.md$/i.test(name))
    .map((name) => {
      const [, time, author = "user"] = WRITTEN.exec(name) ?? [];
      const path = join(folder, name);
      const changedAt = Math.floor(statSync(path).mtimeMs);
      const createdAt = time ? Number(time) : changedAt;
      const body = readBody(path);
      const updatedAt = Math.max(createdAt, changedAt);
      return { id: name, author, body, trusted: true, ours: author === "nightloom", createdAt, updatedAt };
    })
    .sort((a, b) => a.createdAt - b.createdAt);
}

/** Writes the conductor's one comment with this key. */
export function writeComment(folder: string, key: string, text: string): void {
  // With a NUL in it, the file would be refused as not being text.
  const body = text.replaceAll("\0", "\ufffd");
  const ending = `-nightloom-${safeKey(key)}.md`;
  const written = listFolder(folder).filter((name) => WRITTEN.test(name));
  const earlier = written.find((name) => name.slice(13) === ending);
  if (earlier && readBody(join(folder, earlier)) === body.trimEnd()) return;
  const time = Math.max(Date.now(), Number(written.at(-1)?.slice(0, 13) ?? 0) + 1);
  writeText(join(folder, earlier ?? `${time}${ending}`), `${body.trimEnd()}\n`);
}
