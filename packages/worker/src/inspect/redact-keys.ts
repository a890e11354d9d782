import { redactor } from "../process/output.ts";
import { KEY_SHAPES } from "./key-shapes.ts";

/** To its last line or, where that was cut off, to the end of the text. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY( BLOCK)?-----(?=\s|\\n).*?(-----END [A-Z ]{0,40}-----|$)/gs;

/** A text without these secrets, and without any key of a well-known shape. */
export function redactKeys(text: string, secrets: string[]): string {
  const shapes = Object.values(KEY_SHAPES);
  const known = redactor(secrets)(text.replace(PRIVATE_KEY, "[redacted]"));
  return shapes.reduce((rest, shape) => rest.replace(shape, "[redacted]"), known);
}
