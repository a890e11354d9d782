// What can be learnt of JSON from its bytes, which costs much less time and memory than parsing it.
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const [LIST, LIST_END, OBJECT, OBJECT_END, COMMA] = Buffer.from("[]{},");

/** About how many values a text has, whether or not it is valid. */
export function countValues(bytes: Uint8Array): number {
  let values = 1;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) at = endOfText(bytes, at);
    else if (byte === COMMA || byte === LIST || byte === OBJECT) values++;
  }
  return values;
}

/** The list under the last top-level `"messages"` of a text that is known to be a valid JSON object. */
export function findMessages(bytes: Uint8Array): Uint8Array | undefined {
  let found: Uint8Array | undefined;
  let name = bytes;
  let start = 0;
  let depth = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      const end = endOfText(bytes, at);
      if (depth === 1) name = bytes.subarray(at, end + 1);
      at = end;
    } else if (byte === LIST || byte === OBJECT) {
      if (++depth === 2) start = at;
    } else if ((byte === LIST_END || byte === OBJECT_END) && --depth === 1 && isMessages(name)) {
      found = bytes.subarray(start, at + 1);
    }
  }
  return found;
}

const isMessages = (name: Uint8Array): boolean => JSON.parse(Buffer.from(name).toString()) === "messages";

function endOfText(bytes: Uint8Array, start: number): number {
  let at = start + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return at;
}
