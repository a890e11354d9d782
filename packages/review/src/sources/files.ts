import { createReadStream, existsSync } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import type { Readable } from "node:stream";
import { MaterialError } from "@nightloom/council";
import { type Change, LIMITS, type ReadFile, readReviewNotes, tooLarge } from "../change.ts";

const PROBLEMS: Record<string, string> = {
  ENOENT: "no such file; check the path",
  EISDIR: "this is a folder; name the files in it",
  EACCES: "you may not read this file",
};

/** Reads a file or a stream as text, and stops as soon as it is past the limit. */
export async function readText(
  source: string | Readable,
  name: string,
  limit: number = LIMITS.bytes,
): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of typeof source === "string" ? createReadStream(source) : source) {
      bytes += chunk.length;
      if (bytes > limit) break;
      chunks.push(chunk);
    }
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    throw new MaterialError(`${name}: ${PROBLEMS[code] ?? message}`, { cause });
  }
  if (bytes > limit) throw tooLarge(name);
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** Reads files below a folder. A path comes from a diff, so one that leads outside, also by a link, gives nothing. */
export function readerOfFolder(folder: string): ReadFile {
  return async (path) => {
    if (!existsSync(join(folder, path))) return undefined;
    const [root, file] = await Promise.all([realpath(folder), realpath(join(folder, path))]);
    const stats = await stat(file);
    const readable = file.startsWith(join(root, sep)) && stats.isFile() && stats.size <= LIMITS.bytes;
    return readable ? new TextDecoder().decode(await readFile(file)) : undefined;
  };
}

/** A diff from a file or a stream. The code around it and the notes come from `folder`. */
export async function readDiffFile(
  source: string | Readable,
  subject: string,
  folder: string,
): Promise<Change> {
  const readFile = readerOfFolder(folder);
  return {
    subject,
    diff: await readText(source, subject, LIMITS.rawBytes),
    readFile,
    notes: await readReviewNotes(readFile),
  };
}

/** Whole files, named from `cwd` and shown from `folder`. */
export async function readDocuments(names: string[], cwd: string, folder: string): Promise<Change> {
  const documents = [];
  let length = 0;
  for (const name of new Set(names)) {
    const text = await readText(resolve(cwd, name), name, LIMITS.rawBytes);
    length += text.length;
    if (length > LIMITS.rawBytes) throw tooLarge("the list of files");
    documents.push({ path: relative(folder, resolve(cwd, name)), text });
  }
  const subject = names.length <= 3 ? names.join(", ") : `${names.length} files`;
  return { subject, documents, notes: await readReviewNotes(readerOfFolder(folder)) };
}
