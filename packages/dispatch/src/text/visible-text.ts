// A maintainer judges an issue by its page. What the page does not show must not reach the agent.
import MarkdownIt, { type Token } from "markdown-it";

const markdown = new MarkdownIt({ html: true });
// The addresses are never put in a page, and must come out as they were typed.
markdown.validateLink = () => true;
markdown.normalizeLink = (url) => url;

// Joiners and single variation selectors stay, since scripts and emoji need them.
const INVISIBLE =
  /[\u00ad\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e01ef}]|(?:\u200c|\u200d|[\ufe00-\ufe0f]){3,}/gu;

// What is never closed hides all that follows.
const UNSHOWN =
  /<!--(?:>|->|.*?(?:--!?>|$))|<(script|style|template|noscript|iframe|object|title)\b.*?(?:<\/\1\s*>|$)|<[!?][^>]*(?:>|$)/gis;
const TAG = /<(\/?)([a-z][^\s/>]*)((?:"[^"]*"|'[^']*'|[^>])*)(?:>|$)/gi;
const ADDRESS = /\b(?:src|href)\s*=\s*["']?([^\s"'>]+)/i;
const MAY_HIDE = /[<[|]|```|~~~/;

/** A text without the characters that take no room. */
export const withoutInvisible = (text: string): string => text.replace(INVISIBLE, "");

/**
 * Markdown without what its page would not show: HTML comments and attributes, the descriptions of images, the titles
 * of links, unused link definitions, and what follows a code block's language. Code is left as it is.
 */
export function visibleText(typed: string): string {
  const text = withoutInvisible(typed).replace(/\r\n?/g, "\n");
  if (!MAY_HIDE.test(text)) return text.trim();
  const lines = text.split("\n");
  // A line that belongs to no block, such as a link's definition, is not shown.
  const shown = lines.map((line): string | undefined => (/^[\s>|:*+_=-]*$/.test(line) ? line : undefined));
  const tokens = markdown.parse(text, {});
  for (const [at, token] of tokens.entries()) {
    if (!token.map) continue;
    const [from, to] = token.map;
    const block = showBlock(token, () => lines.slice(from, to).join("\n"), tokens, at);
    if (block === undefined) continue;
    shown.fill(undefined, from, to);
    shown[from] = block;
    if (token.type === "html_block" && !showHtml(`${token.content}\0`).endsWith("\0")) {
      shown.splice(to, shown.length, "[HTML that is never closed hides the rest.]");
      break;
    }
  }
  return shown
    .filter((line) => line !== undefined)
    .join("\n")
    .trim();
}

/** Gives undefined for a token that only holds others. */
function showBlock(token: Token, source: () => string, tokens: Token[], at: number): string | undefined {
  switch (token.type) {
    case "code_block":
      return source();
    case "fence":
      return source().replace(/([`~]{3,}) *([\w+#.-]{0,20}).*/, "$1$2");
    case "html_block":
      return showHtml(source());
    case "tr_open":
      return showRow(tokens, at);
    case "inline": {
      if (/^t[dh]_open$/.test(tokens[at - 1]?.type ?? "")) return undefined;
      const parts = token.children ?? [];
      if (!parts.some(({ type }) => /^(?:html_inline|image|link_open)$/.test(type))) return source();
      const [firstLine = ""] = token.content.split("\n", 1);
      return source().slice(0, Math.max(source().indexOf(firstLine), 0)) + showInline(parts);
    }
    default:
      return undefined;
  }
}

/** The parser has dropped the cells that the table has no column for. */
function showRow(tokens: Token[], start: number): string {
  const cells: string[] = [];
  for (let at = start; at < tokens.length && tokens[at]?.type !== "tr_close"; at++) {
    if (tokens[at]?.type === "inline") cells.push(showInline(tokens[at]?.children ?? []));
  }
  return `| ${cells.join(" | ")} |`;
}

function showHtml(html: string): string {
  return html.replace(UNSHOWN, "").replace(TAG, (_, slash: string, name: string, attributes: string) => {
    const address = ADDRESS.exec(attributes)?.[1];
    if (address) return name.toLowerCase() === "img" ? `![](${address})` : `(${address}) `;
    // `List<string>` is read as a tag too.
    return /^\w{1,20}$/.test(name) ? `<${slash}${name}>` : "";
  });
}

function showInline(parts: Token[]): string {
  let address = "";
  const pieces = parts.map((part, at) => {
    switch (part.type) {
      case "html_inline":
        // An element that hides its content may open here and close later.
        return /^<\/?(?:script|style|template|noscript|iframe|object|title)\b/i.test(part.content)
          ? `\0${part.content[1] === "/" ? "/" : ""}\0`
          : showHtml(part.content);
      case "image":
        return `![](${String(part.attrGet("src")).replaceAll(" ", "%20")})`;
      case "link_open":
        address = parts[at + 1]?.type === "link_close" ? "" : String(part.attrGet("href"));
        return "[";
      case "link_close":
        return `](${address})`;
      case "code_inline":
        return `${part.markup}${part.content}${part.markup}`;
      case "softbreak":
      case "hardbreak":
        return "\n";
      default:
        return withoutInvisible(part.content) || part.markup;
    }
  });
  // The parser lets no NUL through, so these are the marks from above.
  return pieces.join("").replace(/\0\0.*?(?:\0\/\0|$)|\0\/\0/gs, "");
}

/** The addresses in a visible text, outside its code: of its images, and of its links and `#12`s. */
export function addressesIn(text: string): { images: string[]; prose: string } {
  const parts = markdown
    .parse(text, {})
    .flatMap((token): Token[] =>
      token.type === "html_block"
        ? (markdown.parseInline(token.content, {})[0]?.children ?? [])
        : (token.children ?? []),
    );
  const images = parts.flatMap((part) => (part.type === "image" ? String(part.attrGet("src")) : []));
  const words = parts.map((part) => (part.type === "text" ? part.content : (part.attrGet("href") ?? "")));
  return { images, prose: words.join(" ") };
}

/** Whether a text has no heading, and no code block that would take in what follows it. */
export function isPlainProse(text: string): boolean {
  const tokens = markdown.parse(`${text}\n\n# end`, {});
  return tokens.findIndex(({ type }) => type === "heading_close") === tokens.length - 1;
}
