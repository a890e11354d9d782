import type { Background, Exhibit } from "@nightloom/council";
import type { ReadFile } from "../change.ts";
import type { SkippedFile, UnreadFile } from "../review-result.ts";
import { checkLockFile, type LockCheck } from "./lock-files.ts";
import type { SkipRule } from "./skip-files.ts";

/** Pictures and fonts, with how each starts once it is decoded as UTF-8. A name alone would let code hide. */
const MEDIA: [RegExp, string[]][] = [
  [/\.png$/i, ["\ufffdPNG\r\n"]],
  [/\.jpe?g$/i, ["\ufffd\ufffd\ufffd"]],
  [/\.gif$/i, ["GIF87a", "GIF89a"]],
  [/\.webp$/i, ["RIFF"]],
  [/\.ico$/i, ["\0\0\x01\0"]],
  [/\.(woff2?|ttf|otf)$/i, ["wOFF", "wOF2", "\0\x01\0\0", "OTTO"]],
];

/** Each may be a request to a forge. Pictures past this many count as unread. */
const MAX_READS = 200;

const REASONS: Record<Exclude<SkippedFile["reason"], "lock file">, string> = {
  binary: "binary, or too large to show as text",
  generated: "skipped as generated",
  "may hold keys": "skipped, since it may hold keys",
  "council.skip": "skipped by council.skip",
};

/** What a change brings in that no seat reads, and what the seats are told of the lock files that were cleared. */
export async function listUnread(
  files: Exhibit[],
  whySkipped: SkipRule,
  read: ReadFile,
): Promise<{ unread: UnreadFile[]; lockedPackages: Background[] }> {
  const shown = files.filter((file) => !whySkipped(file)).map(({ path }) => path);
  const unread: UnreadFile[] = [];
  const lockedPackages: Background[] = [];
  let reads = 0;
  const readSome: ReadFile = async (path) => (++reads <= MAX_READS ? read(path) : undefined);
  for (const file of files) {
    const check = await checkFile(file, whySkipped(file), shown, readSome);
    if (check?.kind === "unread") unread.push({ path: file.path, reason: check.reason });
    if (check?.kind !== "cleared" || check.packages.length === 0) continue;
    const text = `${JSON.stringify(file.path)}: ${check.packages.join(", ")}`;
    lockedPackages.push({ title: "Packages that a lock file adds or moves", text });
  }
  return { unread, lockedPackages };
}

async function checkFile(
  file: Exhibit,
  skipped: SkippedFile["reason"] | undefined,
  shown: string[],
  read: ReadFile,
): Promise<LockCheck | undefined> {
  if (skipped === "lock file") return checkLockFile(file, shown, await read(file.path));
  const reason = skipped ? REASONS[skipped] : whyPartlyShown(file);
  const bringsNothing = file.notes.includes("deleted file") && !file.notes.includes("cut off");
  if (!reason || bringsNothing || (skipped === "binary" && (await isMedia(file, read)))) return undefined;
  return { kind: "unread", reason };
}

function whyPartlyShown({ notes, lines }: Exhibit): string | undefined {
  if (notes.includes("cut off")) return "the diff ends in the middle of it";
  if (notes.some((note) => note.startsWith("submodule"))) return "a submodule, whose code is elsewhere";
  const isPointer = lines.some(({ mark, text }) => mark === "+" && /^oid sha256:[0-9a-f]{64}$/.test(text));
  return isPointer ? "kept in Git LFS, so only its pointer was shown" : undefined;
}

async function isMedia({ path, notes }: Exhibit, read: ReadFile): Promise<boolean> {
  const starts = MEDIA.find(([name]) => name.test(path))?.[1];
  if (!starts || notes.includes("executable") || notes.includes("now executable")) return false;
  const text = await read(path);
  return starts.some((start) => text?.startsWith(start));
}
