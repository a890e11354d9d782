import { createDiffReader, type DiffFile, GitError } from "@nightloom/git";
import { findFilters, isAttributeFile, readAttributes } from "../git/attributes.ts";
import { DIFF, type EntryChange } from "../git/history.ts";
import type { Mirror } from "../git/mirror.ts";
import { redactor, secretForms } from "../process/output.ts";
import { KEY_SHAPES } from "./key-shapes.ts";
import { whyNeedsAPerson } from "./needs-a-person.ts";
import { readContents } from "./read-contents.ts";
import { deletedTests, mayHoldTests, type Notice, saysOfTests, skippedTests } from "./weakened-tests.ts";

/** What a person must see of a change before it merges. No notice holds a key. */
export type Inspection = {
  deletedTests: Notice[];
  skippedTests: Notice[];
  keys: Notice[];
  /** Files that must not be pushed unseen, such as those under a filter that we do not run. */
  held: Notice[];
};

type Reader = Pick<Mirror, "repository" | "changedEntries">;
type Range = { base: string; head: string };

const MOST_TEST_LINES = 200_000;

/** Looks through a change. Keys are those in `secrets`, and any of a well-known shape. */
export async function inspectChange(
  mirror: Reader,
  range: Range,
  { secrets = [] }: { secrets?: string[] } = {},
): Promise<Inspection> {
  const changes = await mirror.changedEntries(range.base, range.head);
  const [{ files, keys }, tests, [oldFilters, filters]] = await Promise.all([
    readContents(mirror.repository, changes, secretForms(secrets)),
    changes.some(({ path }) => mayHoldTests(path)) ? readTestLines(mirror, range) : [],
    readFilters(mirror, range, changes),
  ]);
  const contents = new Map(files.map((file) => [file.path, file]));
  const held = changes.flatMap((change) => {
    const { path } = change;
    const sides = { oldFilter: oldFilters.get(path), filter: filters.get(path) };
    const detail = whyNeedsAPerson({ ...change, ...contents.get(path), ...sides });
    return detail ? { path, detail } : [];
  });

  const redact = redactor(secrets);
  const safe = (notice: Notice): Notice => ({
    ...notice,
    detail: Object.values(KEY_SHAPES).reduce(
      (text, shape) => text.replace(shape, "[redacted]"),
      redact(notice.detail),
    ),
  });
  return {
    deletedTests: deletedTests(tests).map(safe),
    skippedTests: skippedTests(tests).map(safe),
    keys,
    held: held.map(safe),
  };
}

/** The diff, with only the lines that declare or skip a test. */
async function readTestLines({ repository }: Reader, { base, head }: Range): Promise<DiffFile[]> {
  let kept = 0;
  const reader = createDiffReader(({ kind, text }, { path, oldPath }) => {
    const matters = (kind === "add" || kind === "del") && saysOfTests(text);
    if (!matters || !(mayHoldTests(path) || mayHoldTests(oldPath))) return false;
    if (++kept > MOST_TEST_LINES)
      throw new GitError("too-large", `It touches over ${MOST_TEST_LINES} tests.`);
    return true;
  });
  await repository.git([...DIFF, base, head], { onLine: reader.read });
  return reader.files;
}

async function readFilters({ repository }: Reader, { base, head }: Range, changes: EntryChange[]) {
  const paths = changes.map(({ path }) => path);
  const filtersAt = async (commit: string) =>
    findFilters(repository, await readAttributes(repository, commit), paths);
  const before = await filtersAt(base);
  return [before, paths.some(isAttributeFile) ? await filtersAt(head) : before] as const;
}
