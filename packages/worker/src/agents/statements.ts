// The lines with which an agent tells Nightloom something, such as `NEEDS ANSWER: …`.

/** A paragraph for the brief that tells any agent how to ask a question. */
export const HOW_TO_ASK: string =
  "If you cannot go on without a decision that only a maintainer can make, do not guess. End your last " +
  "message with a line that begins `NEEDS ANSWER:`, followed by one clear question, and stop.";

/** Each marker, and how far the text behind it reaches unless another marker comes first. */
const REACH = {
  "NEEDS ANSWER": "message",
  "NO CHANGE NEEDED": "message",
  "CANNOT DO": "message",
  "NO TEST NEEDED": "paragraph",
  TITLE: "line",
} as const;

type Marker = keyof typeof REACH;

/** What an agent stated, by marker, and its message without the lines that are shown elsewhere. */
export type Statements = { stated: Partial<Record<Marker, string>>; rest: string };

// Models like to set a marker in bold or as a heading. Four spaces or a tab make a line code.
const NAMES = Object.keys(REACH).join("|").replaceAll(" ", "[ \u00a0_-]{1,3}");
const MARKED = new RegExp(`^ {0,3}(?:#{1,6} {0,3})?([*_]{0,3})(${NAMES})([*_]{0,3}) ?:(.*)$`, "is");
const FENCE = /^\s*(`{3,}|~{3,}(?!~))([^`]*)$/;
/** What a model writes when it fills in every line like a form. */
const NOT_MEANT = /^(none|nothing|no|n\/a|not applicable|-)\.?$/i;
const NO_REASON = "It gave no reason.";

/** Reads an agent's last message. Quoted text and code state nothing. Of two like lines, the last counts. */
export function readStatements(message: string): Statements {
  const lines = message.split(/\r?\n/);
  const code = fencedLines(lines);
  const marked = lines.flatMap((line, at) => {
    const found = code.has(at) ? undefined : readMarker(line);
    return found ? [{ ...found, at }] : [];
  });

  const stated: Statements["stated"] = {};
  const shownElsewhere = new Map<Marker, { from: number; to: number }>();
  for (const [index, { marker, text, at }] of marked.entries()) {
    const following = lines.slice(at + 1, marked[index + 1]?.at);
    const own = withinReach([text, ...following], REACH[marker]);
    const value = own.join("\n").trim();
    if (NOT_MEANT.test(value)) continue;
    if (value) stated[marker] = marker === "TITLE" ? unwrap(value) : value;
    else if (marker !== "TITLE" && marker !== "NEEDS ANSWER") stated[marker] = NO_REASON;
    if (REACH[marker] !== "message") shownElsewhere.set(marker, { from: at, to: at + own.length });
  }

  const spans = [...shownElsewhere.values()];
  const kept = lines.filter((_, at) => !spans.some(({ from, to }) => at >= from && at < to));
  return { stated, rest: spans.length > 0 ? kept.join("\n").trim() : message };
}

function readMarker(line: string): { marker: Marker; text: string } | undefined {
  const [, opened = "", name, closed, behind = ""] = MARKED.exec(line) ?? [];
  if (!name) return undefined;
  const marker = name.toUpperCase().replace(/[^A-Z]+/g, " ") as Marker;
  const text = behind.trim();
  if (!opened || closed) return { marker, text };
  // The bold ends behind the colon, or with the line.
  if (behind.startsWith(opened)) return { marker, text: text.slice(opened.length) };
  return { marker, text: text.endsWith(opened) ? text.slice(0, -opened.length) : text };
}

function withinReach(lines: string[], reach: (typeof REACH)[Marker]): string[] {
  const first = lines.findIndex((line) => line.trim());
  if (reach === "message" || first < 0) return lines;
  if (reach === "line") return lines.slice(0, first + 1);
  const blank = lines.findIndex((line, at) => at > first && !line.trim());
  return blank < 0 ? lines : lines.slice(0, blank);
}

/** A title without the bold, quotes or backticks around all of it. */
function unwrap(title: string): string {
  const [, mark = "", inside = ""] = /^(\*\*|["`])(.+)\1$/.exec(title) ?? [];
  return inside && !inside.includes(mark) ? inside.trim() : title;
}

/** A fence that never closes hides nothing: a compiler's `~~~~` must not swallow a command's question. */
function fencedLines(lines: string[]): Set<number> {
  const fenced = new Set<number>();
  let open: { fence: string; at: number } | undefined;
  for (const [at, line] of lines.entries()) {
    const [, fence, info = ""] = FENCE.exec(line) ?? [];
    if (!fence) continue;
    if (!open) open = { fence, at };
    else if (fence.startsWith(open.fence) && !info.trim()) {
      for (let inside = open.at; inside < at; inside++) fenced.add(inside);
      open = undefined;
    }
  }
  return fenced;
}
