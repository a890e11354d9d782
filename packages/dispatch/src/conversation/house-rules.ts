// What a repository asks of those who contribute. It is read at the base, which no run can change.
import { posix } from "node:path";
import type { LocalMirror } from "../lease.ts";
import type { HouseRules } from "../text/brief.ts";
import { shorten } from "../text/markdown.ts";

const LONGEST_INSTRUCTIONS = 40_000;
const LONGEST_NESTED = 20_000;
const LONGEST_GUIDE = 8000;
const MOST_NESTED_READ = 8;
const MOST_NESTED_NAMED = 30;

const INSTRUCTIONS = ["AGENTS.md", "CLAUDE.md"];
const PLACES = String.raw`^(?:\.(?:github|gitea|forgejo|gitlab)/|docs?/)?`;
const GUIDE = new RegExp(String.raw`${PLACES}contributing(?:\.(?:md|rst|txt|adoc))?$`, "i");
const TEMPLATE = new RegExp(String.raw`${PLACES}pull_request_template(?:\.md|\.txt)?$`, "i");
const ONE_OF_TEMPLATES = new RegExp(
  String.raw`${PLACES}(?:pull_request_template|merge_request_templates)/[^/]+\.md$`,
  "i",
);

const CHANGE_NOTES =
  /(?:^|\/)(?:changelog\.d|newsfragments|\.changes|changelogs\/(?:unreleased|fragments)|releasenotes\/notes)\//;

/** A file that only describes a change. Each change has its own, so it belongs to every lane. */
export const isChangeNote = (path: string): boolean =>
  /^\.changeset\/[^/]+\.md$/.test(path) || CHANGE_NOTES.test(path);

const HABITS: [RegExp, (found: string) => string][] = [
  [
    /^\.changeset\//,
    () =>
      "It uses changesets. Add a file to `.changeset/` for a change that users will notice, whatever your lane.",
  ],
  [
    CHANGE_NOTES,
    (found) =>
      `It keeps a changelog entry for each change as a file in \`${found.replace(/^\//, "")}\`. Add one like the others.`,
  ],
  [/^(?:\.commitlintrc|commitlint\.config)[\w.]*$/, (found) => `Titles must keep to \`${found}\`.`],
  [/^\.pre-commit-config\.yaml$/, (found) => `Changes must pass the hooks in \`${found}\`.`],
];

type Source = Pick<LocalMirror, "readFile" | "listFiles" | "listTitles">;

/** `paths` are the globs of the run's lane, and the files that it has changed. */
export async function readHouseRules(source: Source, base: string, paths: string[]): Promise<HouseRules> {
  const files = await source.listFiles(base);
  const { governing, elsewhere } = sortInstructions(files, paths);
  const guide = files.find((file) => GUIDE.test(file));
  const texts: HouseRules["texts"] = [];
  for (const file of [...governing, ...(guide ? [guide] : [])]) {
    const nested = file.includes("/") ? LONGEST_NESTED : LONGEST_INSTRUCTIONS;
    const text = (await source.readFile(base, file))?.trim();
    if (text) texts.push({ file, text: shorten(text, file === guide ? LONGEST_GUIDE : nested) });
  }
  const habits = HABITS.flatMap(([pattern, advice]) => {
    const found = pattern.exec(files.find((file) => pattern.test(file)) ?? "")?.[0];
    return found ? advice(found) : [];
  });
  const titles = await source.listTitles(base);
  return { texts, elsewhere, habits, titles, template: await readTemplate(source, base, files) };
}

/** A folder's instructions govern a path if either lies inside the other. A folder has one such file. */
export function sortInstructions(
  files: string[],
  paths: string[],
): { governing: string[]; elsewhere: string[] } {
  const byFolder = Map.groupBy(
    files.filter((file) => INSTRUCTIONS.includes(posix.basename(file))),
    posix.dirname,
  );
  const starts = paths.map((path) => path.replace(/^\.?\//, "").replace(/[^/]*[*?{[].*/, ""));
  const governs = (folder: string): boolean =>
    folder === "." ||
    starts.some(
      (start) =>
        `${start}/`.startsWith(`${folder}/`) || `${folder}/`.startsWith(start.replace(/(?<=[^/])$/, "/")),
    );
  const sorted = [...byFolder]
    .map(([folder, found]) => ({ folder, file: found.toSorted()[0] ?? "" }))
    .sort((a, b) => a.file.split("/").length - b.file.split("/").length);
  const governing = sorted
    .filter(({ folder }) => governs(folder))
    .slice(0, MOST_NESTED_READ)
    .map(({ file }) => file);
  const elsewhere = sorted.map(({ file }) => file).filter((file) => !governing.includes(file));
  return { governing, elsewhere: elsewhere.slice(0, MOST_NESTED_NAMED) };
}

/** The repository's pull request template. Of several, only one that is called `default` is taken. */
export async function readTemplate(
  source: Source,
  base: string,
  listed?: string[],
): Promise<string | undefined> {
  const files = listed ?? (await source.listFiles(base));
  const several = files.filter((file) => ONE_OF_TEMPLATES.test(file));
  const file =
    files.find((one) => TEMPLATE.test(one)) ??
    (several.length === 1 ? several[0] : several.find((one) => /\/default\.md$/i.test(one)));
  const text = file && (await source.readFile(base, file));
  const body = text
    ?.replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^---\n.*?\n---\n/s, "")
    .trim();
  return body ? body.slice(0, LONGEST_GUIDE).toWellFormed() : undefined;
}
