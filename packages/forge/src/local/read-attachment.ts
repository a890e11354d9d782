import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Attachment } from "../core/issue.ts";

/** Reads a file that an issue names, if it lies in the issue's folder or below it. */
export function readAttachment(issueFile: string, typed: string, mostBytes: number): Attachment {
  const url = URL.parse(typed, pathToFileURL(issueFile).href);
  if (url?.protocol !== "file:" || url.host || /%2f/i.test(url.pathname)) return { kind: "elsewhere" };
  const path = fileURLToPath(url);
  if (!existsSync(path)) return { kind: "missing" };
  if (!realpathSync(path).startsWith(realpathSync(dirname(issueFile)) + sep)) return { kind: "elsewhere" };
  const stats = statSync(path);
  if (!stats.isFile()) return { kind: "missing" };
  return stats.size > mostBytes ? { kind: "too-large" } : { kind: "read", bytes: readFileSync(path) };
}
