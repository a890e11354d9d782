import * as fc from "fast-check";
import { expect, it } from "vitest";
import { parseBody } from "./parse-body.ts";

const FILLER = JSON.stringify({ content: 'a "line" \\\n→'.repeat(2000) });
const PARTS = [
  FILLER,
  ",",
  "[",
  "]",
  "{",
  "}",
  '"',
  "\\",
  "1",
  " ",
  "\ufeff",
  '],"messages":[',
  '],"m\\u0065ssages":[',
  '],"x":[',
];

function outcome(parse) {
  try {
    return parse();
  } catch (error) {
    return error.message;
  }
}

it("parses a large body, whole or damaged, exactly as JSON.parse does", () => {
  const part = fc.oneof(
    { arbitrary: fc.constant(`${FILLER},`), weight: 3 },
    { arbitrary: fc.constantFrom(...PARTS), weight: 1 },
  );
  const end = fc.constantFrom("1]}", "]}", '{}],"messages":0}', '{}],"messages":{}}', "1]}}", "1}}");
  fc.assert(
    fc.property(fc.array(part, { minLength: 2, maxLength: 6 }), end, (parts, last) => {
      const text = `{"a":["messages"],"messages":[${parts.join("")}${last}`;
      expect(outcome(() => parseBody(Buffer.from(text)).body)).toEqual(outcome(() => JSON.parse(text)));
    }),
    { numRuns: 300, seed: 1 },
  );
});
