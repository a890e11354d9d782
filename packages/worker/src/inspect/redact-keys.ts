import { redactor } from "../process/output.ts";
import { KEY_SHAPES } from "./key-shapes.ts";

/** To its last line or, where that was cut off, to the end of the text. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY( BLOCK)?-----(?=\s|\\n).*?(-----END [A-Z ]{0,40}-----|$)/gs;

/** In prose, a key may also start after the underscore of italics, or the `\n` of a quoted string. */
const SHAPES = Object.values(KEY_SHAPES).map(
  ({ source }) => new RegExp(source.replace(/^\\b/, String.raw`(?<=^|[^A-Za-z0-9]|\\[nrt])`), "g"),
);

/** What Markdown puts inside a word to keep it from being markup, a mention or a command. */
const ESCAPE = /\\(?=[_*+.#-])|\u2060/g;

/** A text without these secrets, and without any key of a well-known shape. */
export function redactKeys(text: string, secrets: string[]): string {
  const redactKnown = redactor(secrets);
  const redact = (part: string): string =>
    SHAPES.reduce((rest, shape) => rest.replace(shape, "[redacted]"), redactKnown(part));
  const unescaped = text.replace(PRIVATE_KEY, "[redacted]").replace(/[\w\\*+.#/=\u2060-]+/g, (word) => {
    const plain = word.replace(ESCAPE, "");
    return plain !== word && redact(plain) !== plain ? plain : word;
  });
  return redact(unescaped);
}
