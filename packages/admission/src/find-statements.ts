import { type Line, visibleLines } from "./visible-lines.ts";

/** A key and what follows it: the rest of its line or, when that is empty, the list right under it. */
export type Statement = {
  key: "file lane" | "write lane" | "model" | "depends on" | "parent";
  form: "line" | "section";
  values: string[];
  source: string;
  line: number;
};

const KEY =
  /^\s*(?<bullets>(?:(?:[-*+•]|\d{1,9}[.)]|\[[ x]\])\s+){0,4})(?:#{1,6}\s*)?(?<open>[*_]{0,3})(?<key>file[\s_-]+lanes?|(?:exact[\s_-]+)?write[\s_-]+lanes?|model|depends[\s_-]+on|parent)(?![a-z\d])(?<close>[*_]{0,3})\s*(?<sign>[:：=]?)/i;
const ITEM = /^(?<indent>\s*)(?:(?<mark>[-*+•]|\d{1,9}[.)])(?:\s+\[[ x]\])?|\[[ x]\])(?:\s+|$)/i;
const RULE = /^([-*_=])(?:\s*\1){2,}$/;

// What may follow a lane's heading: a remark in brackets, emoji, and a closing mark.
const ORNAMENT =
  /^(?:\([^()/.`]*\)|[\p{Extended_Pictographic}\p{Mn}\p{Cf}\s]+)?[:.!…。]{0,3}[*_]{0,3}\s*#*$/u;

const indentOf = (text: string): number => text.replaceAll("\t", "    ").search(/\S/);

/** Takes off the end of the key's bold or italics, which may follow the colon or close the whole line. */
function afterEmphasis(rest: string, open: string): string {
  const close = [...open].reverse().join("");
  const value = rest.trim();
  if (rest.startsWith(close) || value.startsWith(`${close} `)) return value.slice(close.length);
  const end = value.lastIndexOf(close);
  return end < 0 ? value : value.slice(0, end) + value.slice(end + close.length);
}

function startsStatement(text: string): boolean {
  const found = KEY.exec(text);
  if (!found) return false;
  const { sign, bullets, key = "" } = found.groups ?? {};
  const standsAlone = /^[\s#*_]*$/.test(text.slice(found[0].length));
  return sign !== "" || (standsAlone && (!bullets || /lane/i.test(key)));
}

/** The run of list items under the line at `heading`, with the index of its last line. */
function listUnder(lines: Line[], heading: number, deeperThan: number): { values: string[]; last: number } {
  const values: string[] = [];
  let last = /^\s*(?:=+|--+)\s*$/.test(lines[heading + 1]?.text ?? "") ? heading + 1 : heading;
  let first: { indent: number; mark?: string } | undefined;
  for (let at = last + 1; at < lines.length; at++) {
    const { text, silent } = lines[at] as Line;
    const indent = indentOf(text);
    if (indent < 0 && !silent) continue;
    if (indent <= deeperThan || RULE.test(text.trim()) || startsStatement(text)) break;
    const item = ITEM.exec(text);
    const mark = item?.groups?.mark?.at(-1);
    if (item) first ??= { indent, mark };
    if (!first) break;
    // Without a mark, only an item's own wrapped line goes on. After a gap, another mark starts another list.
    const [nested, gap] = [indent > first.indent, at > last + 1];
    if (item ? gap && !nested && mark !== first.mark : gap || !nested) break;
    values.push(text.slice(item?.[0].length).trim());
    last = at;
  }
  return { values, last };
}

function statementAt(lines: Line[], index: number): Statement | undefined {
  const { text, source } = lines[index] as Line;
  const found = KEY.exec(text);
  if (!found?.groups) return undefined;
  const { bullets, open, close, sign, key: typed = "" } = found.groups;
  const key = typed
    .toLowerCase()
    .replace(/[\s_-]+/g, " ")
    .replace("exact ", "")
    .replace("lanes", "lane") as Statement["key"];
  const rest = text.slice(found[0].length);
  const value = (open && !close ? afterEmphasis(rest, open) : rest).trim();
  // In pasted code, "parent = 0" and "parent = None" are assignments.
  if (sign === "=" && (key === "parent" || key === "depends on") && !/#\d/.test(value)) return undefined;
  const line = index + 1;
  if (/^#*$/.test(value) || (!sign && !bullets && ORNAMENT.test(value))) {
    // As a bullet, a bare "model" is an item of someone else's list.
    if (bullets && !startsStatement(text)) return undefined;
    const { values, last } = listUnder(lines, index, bullets ? indentOf(text) : -1);
    const typedLines = lines.slice(index, last + 1).map((each) => each.source);
    return { key, form: "section", values, source: typedLines.join("\n").trim(), line };
  }
  const stated = sign || (key === "depends on" && /^#\d/.test(value));
  return stated ? { key, form: "line", values: [value], source: source.trim(), line } : undefined;
}

/** Finds every line of a text that starts with one of the keys, whatever marks it wears. */
export function findStatements(text: string): Statement[] {
  if (!/lane|model|depends|parent/i.test(text)) return [];
  const lines = visibleLines(text);
  const statements: Statement[] = [];
  for (let index = 0; index < lines.length; index++) {
    const statement = statementAt(lines, index);
    if (statement) statements.push(statement);
  }
  return statements;
}
