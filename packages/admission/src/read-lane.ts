import { excerpt, NOTHING, type Reading } from "./declarations.ts";
import type { Statement } from "./find-statements.ts";
import { expandBraces, fileEnding, LONGEST_PATH, namesOf, withSlashes } from "./pattern.ts";

const RIGHT_FORM = "File lane: `src/cart.ts`, `test/cart/`";

// A code span, or a bare word. A comma between braces belongs to the glob.
const TOKEN = /``([^`]+)``|`([^`]+)`|(?:\{(?:[^{}`]|\{[^{}`]*\})*\}|[^\s,;，、。`])+/g;
const BOLD = /(?<!\S)\*\*(\w[^*]*[^*/])\*\*(?![^\s,.;:])/g;
const LINK = /(?<![^\s,])\[([^[\]]+)\]\([^\s()]+\)(?![^\s,.;:])/g;
const DOTS_AND_STARS = /^(?:\.{1,2}|\*{1,2})(?:\/(?:\.{1,2}|\*{1,2})?)*$/;
const NOT_A_PATH = /^(?:e\.g|i\.e|and\/or|w\/o?|v?[\d.]+|[a-z]{2,}:\/\/.*|[^\p{L}\p{N}*]*)$/iu;

const looksLikePath = (word: string): boolean => /[/\\.*?]|\{.*,/.test(word);
const count = (text: string, character: string): number => text.split(character).length - 1;

function withoutBrackets(word: string, open: string, close: string): string {
  if (!word.startsWith(open) && !word.endsWith(close)) return word;
  const surplus = count(word, open) - count(word, close);
  if (surplus > 0 && word.startsWith(open)) return word.slice(1);
  if (surplus < 0 && word.endsWith(close)) return word.slice(0, -1);
  // (src/a.ts) is a path in brackets, but (shop)/(cart) is a path as it stands.
  const wrapped = word.startsWith(open) && word.indexOf(close) === word.length - 1;
  return wrapped ? word.slice(1, -1) : word;
}

/** Takes a sentence's punctuation off a bare word. */
function withoutPunctuation(word: string): string {
  const bare = word
    .replace(/^["'“‘<]+|["'”’>:!]+$/g, "")
    .replace(/(?<=[^./]|[^.]\/)\.$|(?<=\w)\.{3}$|(?<!\?)(?=\?+$)(?<=^[^/.*]*|\.\w{2,})\?+/, "");
  const inner = withoutBrackets(withoutBrackets(bare, "(", ")"), "[", "]");
  return inner === word ? word : withoutPunctuation(inner);
}

function barePath(word: string, touchesCode: boolean): string | undefined {
  if (word.length > LONGEST_PATH) return /[/.*]/.test(word) ? word : undefined;
  if (touchesCode && !/[\p{L}\p{N}]/u.test(word)) return undefined;
  if (DOTS_AND_STARS.test(word)) return word;
  const path = withoutPunctuation(word);
  return looksLikePath(path) && !NOT_A_PATH.test(path) && !NOTHING.test(path) ? path : undefined;
}

function codePaths(code: string): string[] {
  const path = code.trim();
  if (path === "" || NOTHING.test(path)) return [];
  const parts = path.split(", ").map((part) => part.trim());
  return !path.includes("{") && parts.every(looksLikePath) ? parts : [path];
}

function isOutside(path: string): boolean {
  return expandBraces(withSlashes(path)).some(
    (each) => /^(?:\/|~[\w-]*(?:\/|$)|\$\{?HOME\b|[a-z]+:\/)/i.test(each) || !namesOf(each),
  );
}

type Remark = "in brackets" | "to the end" | undefined;

/** Follows the remarks beside paths: those in brackets, and those after a dash or a colon. */
function remarkAfter(word: string, remark: Remark): Remark {
  if (remark === "in brackets") return word.includes(")") ? undefined : remark;
  if (remark || /^(?:--?|[–—#:])$/.test(word)) return "to the end";
  return word.startsWith("(") && !word.includes(")") ? "in brackets" : undefined;
}

/** The paths in one line or list item, as typed. */
function readPaths(value: string): string[] {
  if (value === "/") return [value];
  const text = value
    .replace(/<\/?code>/g, "`")
    .replace(BOLD, "$1")
    .replace(LINK, "$1");
  const paths: string[] = [];
  let remark: Remark;
  for (const { 0: word, 1: double, 2: single, index } of text.matchAll(TOKEN)) {
    const code = double ?? single;
    const before = remark;
    if (code === undefined && paths.length > 0) remark = remarkAfter(word, remark);
    const touchesCode = text[index - 1] === "`" || text[index + word.length] === "`";
    for (const path of code === undefined ? [barePath(word, touchesCode)] : codePaths(code)) {
      // A remark names functions and routes too, so there it takes more to be a path.
      if (path === undefined || ((before ?? remark) && !isPlainlyPath(path))) continue;
      paths.push(path.replace(/(?<=\.\w{1,9})(?::|#L)\d+(?:[-:]L?\d+)?$/, ""));
    }
  }
  return paths;
}

function isPlainlyPath(path: string): boolean {
  return !isOutside(path) && (path.includes("/") || fileEnding(path) !== undefined);
}

/** Reads a lane's paths. Only a `Write lane` section must have one; elsewhere, prose declares nothing. */
export function readLane({ key, form, values }: Statement): Reading<string[]> | undefined {
  const files = [...new Set(values.flatMap(readPaths))];
  if (files.length === 0) {
    if (key !== "write lane" || form !== "section") return undefined;
    return {
      problem: `the lane section names no path. List paths right under its heading, as in "- \`src/cart.ts\`", or write ${RIGHT_FORM}`,
    };
  }
  const long = files.find((path) => path.length > LONGEST_PATH);
  if (long) {
    return { problem: `"${excerpt(long)}" is longer than ${LONGEST_PATH} characters. Write ${RIGHT_FORM}` };
  }
  const outside = files.find(isOutside);
  if (!outside) return { value: files };
  return {
    problem: `"${excerpt(outside)}" is outside the repository. Name paths from its top folder, as in ${RIGHT_FORM}`,
  };
}
