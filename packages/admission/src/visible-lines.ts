import MarkdownIt from "markdown-it";

/** A line that may declare something. */
export type Line = {
  /** As typed. */
  source: string;
  /** Without HTML comments. Empty in a code block or a quote. */
  text: string;
  /** In a code block or a quote. */
  silent: boolean;
};

/** Only the block pass runs: inline rules would turn __init__.py into bold text. */
function blockParser(html: boolean) {
  const parser = new MarkdownIt({ html }).disable(["reference", "lheading", "table"]);
  parser.core.ruler.enableOnly(["block"]);
  return parser;
}

const [withHtml, withoutHtml] = [blockParser(true), blockParser(false)];

const SILENT_BLOCKS = new Set(["fence", "code_block", "blockquote_open"]);

/** Marks the lines that lie in code blocks and quotes. */
function silentLines(lines: string[]): Uint8Array {
  const silent = new Uint8Array(lines.length);
  const inHtml = new Uint8Array(lines.length);
  const mark = (text: string, parser: typeof withHtml) => {
    if (!/```|~~~|>|\t| {4}/.test(text)) return;
    for (const { type, map, content } of parser.parse(text, {})) {
      if (map && SILENT_BLOCKS.has(type)) silent.fill(1, ...map);
      else if (map && type === "html_block" && !/^\s*<(?:!--|pre)/i.test(content)) inHtml.fill(1, ...map);
    }
  };
  mark(lines.join("\n"), withHtml);
  // A fence right under <details> is meant as code, though Markdown takes it for HTML.
  if (inHtml.includes(1))
    mark(lines.map((line, index) => (inHtml[index] ? line : "")).join("\n"), withoutHtml);
  return silent;
}

// Code spans are matched so that they are stepped over. What is never closed runs to the end, which is read once.
const COMMENT = /`[^`\n]*`|<!--.*?(?:(-->)|$)/gs;
const CODE_OR_QUOTE = /`[^`\n]*`|<(?:pre|blockquote)[\s>].*?(?:(<\/(?:pre|blockquote)>)|$)/gis;

function hide(text: string, hidden: RegExp): string {
  return text.replace(hidden, (found: string, closer: string | undefined, at: number) => {
    if (found.startsWith("`")) return found;
    // In the middle of a sentence, an opener that nothing closes is only text.
    if (!closer && text.slice(text.lastIndexOf("\n", at) + 1, at).trim() !== "") return found;
    return found.replace(/[^\n]+/g, "");
  });
}

/** Splits a text into lines, and blanks what declares nothing: code blocks, quotes and HTML comments. */
export function visibleLines(text: string): Line[] {
  const sources = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const silent = silentLines(sources);
  const spoken = sources.map((source, index) => (silent[index] ? "" : source)).join("\n");
  // Zero-width characters come along with pasted text.
  const texts = hide(hide(spoken, COMMENT), CODE_OR_QUOTE)
    .replace(/[\u200B\u2060\uFEFF]/g, "")
    .split("\n");
  return sources.map((source, index) => ({ source, text: texts[index] ?? "", silent: silent[index] === 1 }));
}
