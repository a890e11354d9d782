import { hash } from "node:crypto";
import { type Exhibit, exhibitOfText, parseDiff } from "@nightloom/council";
import { type Change, LIMITS, type SavedChange, tooLarge } from "./change.ts";
import { surround } from "./context/surround.ts";
import { hidePrivateFiles } from "./repository/hide-private-files.ts";
import type { SkippedFile } from "./review-result.ts";
import type { CouncilSettings } from "./settings.ts";
import { dropSkippedLines } from "./unread/drop-skipped-lines.ts";
import { listUnread } from "./unread/list-unread.ts";
import { skipRule } from "./unread/skip-files.ts";

/** The same for two changes if a review of one answers for the other. What is remembered does not count, but marks do. */
export function fingerprintOf(change: Change, { skip }: CouncilSettings): string {
  const { subject, diff = "", documents, task, notes, background, outside, wrongFindings = [] } = change;
  const marked = wrongFindings.map(({ id }) => id).sort();
  const asked = [subject, hash("sha256", diff), documents, task, notes, background, outside, skip, marked];
  return hash("sha256", JSON.stringify(asked));
}

/** Reads the diff, leaves out what no model should see, and adds the code around the rest. */
export async function gatherMaterial(change: Change, council: CouncilSettings = {}): Promise<SavedChange> {
  const { subject = "the change", task, notes, earlierFindings, wrongFindings, outside = [] } = change;
  const whySkipped = skipRule(council.skip);
  const all = readFiles(change, subject, whySkipped);
  const shown = all.filter((file) => !whySkipped(file));
  if (shown.length > LIMITS.files) throw tooLarge(subject);
  const skipped = all.flatMap((file): SkippedFile[] => {
    const reason = whySkipped(file);
    return reason ? [{ path: file.path, reason }] : [];
  });

  const repository = change.repository && hidePrivateFiles(change.repository, council.skip);
  const read = change.repository?.read ?? change.readFile ?? (async () => undefined);
  const isWanted = (path: string): boolean => !whySkipped({ path, binary: false, notes: [] });
  const { files, degradations } = await surround(shown, { read, search: repository?.search, isWanted });
  const { unread, lockedPackages } = await listUnread(all, whySkipped, read);
  const background = [...(change.background ?? []), ...lockedPackages];
  return {
    subject,
    material: {
      files,
      task,
      notes,
      background,
      earlierFindings,
      wrongFindings,
      skipped: skipped.map(({ path }) => path),
    },
    skipped,
    unread,
    outside,
    fingerprint: fingerprintOf(change, council),
    canLook: repository !== undefined,
    memoryKey: change.memoryKey,
    degradations,
  };
}

function readFiles(change: Change, subject: string, whySkipped: ReturnType<typeof skipRule>): Exhibit[] {
  const { diff = "", documents = [] } = change;
  const wholes = documents.map(({ path, text }) => {
    const file = { path, notes: [], binary: text.includes("\0") };
    return whySkipped(file) ? { ...file, text: "" } : { ...file, text };
  });
  const room = wholes.reduce((left, { text }) => left - Buffer.byteLength(text), LIMITS.bytes);
  const short = Buffer.byteLength(diff) > room ? dropSkippedLines(diff, whySkipped) : diff;
  if (Buffer.byteLength(short) > room) throw tooLarge(subject);
  return [
    ...parseDiff(short, subject),
    ...wholes.map(({ path, text, binary }) => ({ ...exhibitOfText(path, text), binary })),
  ];
}
