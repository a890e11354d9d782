import * as fc from "fast-check";
import { expect, it } from "vitest";
import { visibleText } from "./visible-text.ts";

const HIDDEN = [
  "<!-- SECRET -->",
  "Seen <!-- SECRET\nSECRET --> seen",
  "<!--\n\n```\nSECRET\n```\n\n-->",
  "- Seen <!-- SECRET -->",
  "> <!-- SECRET -->",
  "\\`<!-- SECRET -->\\`",
  "[//]: # (SECRET)",
  '[unused]: http://a "SECRET"',
  "![SECRET](a.png)",
  '[seen](http://a "SECRET")',
  "[](SECRET)",
  '<img alt="a > SECRET" src="a.png">',
  'Seen <span title="SECRET">seen</span>',
  "<?SECRET ?>",
  "<![CDATA[SECRET]]>",
  "<style>SECRET</style>",
  "Seen <script>SECRET</script>",
  "```js SECRET\nseen\n```",
  "| a |\n| - |\n| seen | SECRET |",
];

it.each([...HIDDEN, "<!-- never closed\n\nSECRET", "<div>\n<!--\n\nSECRET\n\n-->", '<div title="\n\nSECRET'])(
  "drops what %j hides",
  (text) => {
    expect(visibleText(`Before\n\n${text}`)).not.toContain("SECRET");
  },
);

it("drops characters that take no room", () => {
  expect(visibleText("a\u200b\u{e0053}\u{e0045}b")).toBe("ab");
});

it.each([
  "Use `<!-- this -->` here",
  "```html\n<!-- a comment -->\n\n\n<b class=x>\n```",
  "Then:\n\n    <!-- indented -->",
  "# Steps\n\n1. Open **the** [cart](http://a/b?c=d&e)\n   - [x] with a List<string>\n\n> so a < b, and *c*\n\n---",
  "| a | b |\n| - | - |\n| 1 | `2` |",
  "Title\n=====\n\nA family: 👨‍👩‍👧 ❤️ [1]",
])("keeps %j", (text) => {
  expect(visibleText(text)).toBe(text);
});

it("keeps every shown word, and no hidden one, in any mix", () => {
  const blocks = fc.array(fc.constantFrom(...HIDDEN, "WORD", "# WORD", "`WORD`", "* WORD", "~~~\nWORD\n~~~"));
  const property = fc.property(blocks, fc.constantFrom("\n", "\r\n"), (parts, lineEnd) => {
    const text = parts.join("\n\n").replaceAll("\n", lineEnd);
    expect(visibleText(text)).not.toContain("SECRET");
    expect(visibleText(text).match(/WORD/g)).toEqual(text.match(/WORD/g));
  });
  fc.assert(property, { seed: 20 });
});
