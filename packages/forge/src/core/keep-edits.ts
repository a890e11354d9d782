// Updates a pull request's text around what people have edited. Only hashes of our last text are needed for that.
import { hash } from "node:crypto";

export type PullText = { title: string; body: string };

/** What we last wrote: the title's hash and, for each section, the hashes of its heading and its paragraphs. */
export type Written = { title: string; sections: string[][] };

/** `outdated` is set where a person's version stands in the place of something that has changed since. */
export type Update = PullText & { written: Written; outdated: boolean };

type Section = { key: string; paragraphs: string[] };

const HEADING = /^(?:#{1,6} |<details>)/;

// A browser sends other line ends, and a forge trims.
const shortHash = (text: string): string => hash("sha256", text.replace(/\s+/g, " ").trim()).slice(0, 6);

const recordOf = ({ key, paragraphs }: Section): string[] => [key, ...paragraphs.map(shortHash)];

function sectionsOf(body: string): Section[] {
  const sections: Section[] = [{ key: shortHash(""), paragraphs: [] }];
  const seen = new Map<string, number>();
  for (const paragraph of body.replaceAll("\r\n", "\n").trim().split("\n\n")) {
    if (HEADING.test(paragraph.trimStart())) {
      const [heading = ""] = paragraph.trimStart().split("\n", 1);
      seen.set(heading, (seen.get(heading) ?? 0) + 1);
      sections.push({ key: shortHash(`${heading} ${seen.get(heading)}`), paragraphs: [] });
    }
    sections.at(-1)?.paragraphs.push(paragraph);
  }
  return sections;
}

export function describeText({ title, body }: PullText): Written {
  return { title: shortHash(title), sections: sectionsOf(body).map(recordOf) };
}

/**
 * The text to write. Paragraphs that a person added stay around ours. A section in which they changed or deleted
 * anything of ours is theirs from then on. With no record of what we wrote, all of it is theirs.
 */
export function keepEdits(written: Written | undefined, current: PullText, wanted: PullText): Update {
  const fresh = describeText(wanted);
  if (shortHash(current.body) === shortHash(wanted.body) && current.title === wanted.title)
    return { ...wanted, written: fresh, outdated: false };
  if (!written) return { ...current, written: { title: "", sections: [] }, outdated: true };
  const ownsTitle = written.title === shortHash(current.title);
  const { sections, records, outdated } = updateSections(written.sections, current.body, wanted.body);
  return {
    title: ownsTitle ? wanted.title : current.title,
    body: sections
      .flatMap(({ paragraphs }) => paragraphs)
      .join("\n\n")
      .trim(),
    written: { title: ownsTitle ? fresh.title : written.title, sections: records },
    outdated,
  };
}

function updateSections(before: string[][], currentBody: string, wantedBody: string) {
  const recorded = new Map(before.map(([key = "", ...hashes]) => [key, hashes]));
  const wanted = sectionsOf(wantedBody);
  const sections = sectionsOf(currentBody);
  const records: string[][] = [];
  let outdated = false;
  let last = -1;

  const gone = [...recorded.keys()].filter((key) => !wanted.some((section) => section.key === key));
  for (const next of [...wanted, ...gone.map((key) => ({ key, paragraphs: [] }))]) {
    const old = recorded.get(next.key);
    const at = sections.findIndex(({ key }) => key === next.key);
    const paragraphs = old && replaceOurs(sections[at]?.paragraphs ?? [], old, next.paragraphs);
    const isNew = !old && at < 0;
    if (at >= 0) last = at;
    if (isNew) sections.splice(++last, 0, next);
    if (paragraphs && at >= 0) sections[at] = { key: next.key, paragraphs };
    const isOurs = isNew || paragraphs !== undefined;
    const record = isOurs ? recordOf(next) : [next.key, ...(old ?? [])];
    if (record.length > 1) records.push(record);
    outdated ||= String(record) !== String(recordOf(next));
  }
  return { sections, records, outdated };
}

/** Gives undefined unless all of our old paragraphs are still there. */
function replaceOurs(current: string[], old: string[], next: string[]): string[] | undefined {
  const hashes = current.map(shortHash);
  if (!old.every((one) => hashes.includes(one))) return undefined;
  const isOurs = hashes.map((one) => old.includes(one));
  const first = Math.max(isOurs.indexOf(true), 0);
  const after = current.filter((_, at) => at >= first && !isOurs[at]);
  return [...current.slice(0, first), ...next, ...after];
}
