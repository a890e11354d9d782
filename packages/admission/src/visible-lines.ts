import MarkdownIt from "markdown-it";

/** A line that may declare something. */
export type Line = {
  /** As typed. */
  source: string;
  /** Trimmed, without HTML comments. Empty for a blank line, and for one in code or a quote. */
  text: string;
  /** In a code block or a quote. */
  silent: boolean;
};

// Only the block pass runs: inline rules would turn __init__.py into bold text.
const markdown = new MarkdownIt("commonmark", { html: false }).disable(["reference", "lheading"]);
markdown.core.ruler.enableOnly(["block"]);

const SILENT_BLOCKS = new Set(["fence", "code_block", "blockquote_open"]);

/** Finds the lines in code blocks and quotes. */
function silentLines(lines: string[]): Uint8Array {
  const silent = new Uint8Array(lines.length);
  const text = lines.join("\n");
  if (!/```|~~~|>|\t| {4}/.test(text)) return silent;
  for (const { type, map } of markdown.parse(text, {})) {
    if (map && SILENT_BLOCKS.has(type)) silent.fill(1, map[0], map[1]);
  }
  return silent;
}

const HIDDEN_OPENER = /`[^`]*`|<!--|<(pre|code|blockquote)(?:\s[^<>]*)?>/gi;

/** Cuts HTML comments, code and quotes out of a line. `closer` ends the one that is open, if any. */
function withoutHidden(line: string, closer: RegExp | undefined): { text: string; closer?: RegExp } {
  let [text, from] = ["", 0];
  for (let open = closer; ; ) {
    const wanted = open ?? HIDDEN_OPENER;
    wanted.lastIndex = from;
    const found = wanted.exec(line);
    if (!found) return open ? { text, closer: open } : { text: text + line.slice(from) };
    const end = found.index + found[0].length;
    if (open) open = undefined;
    else if (found[0].startsWith("`")) text += line.slice(from, end);
    else {
      text += line.slice(from, found.index);
      open = found[1] ? new RegExp(`</${found[1]}>`, "gi") : /-->/g;
    }
    from = end;
  }
}

/** Splits a text into lines, and blanks what declares nothing: code blocks, quotes and HTML comments. */
export function visibleLines(text: string): Line[] {
  const sources = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const silent = silentLines(sources);
  let closer: RegExp | undefined;
  return sources.map((source, index) => {
    if (silent[index] && !closer) return { source, text: "", silent: true };
    const visible = withoutHidden(source, closer);
    closer = visible.closer;
    return { source, text: visible.text.trim(), silent: false };
  });
}
