import { KEY_SHAPES, PLACEHOLDER } from "./key-shapes.ts";

/** Where a key first stands in a file, and what kind it is. */
export type KeyHit = { line: number; detail: string };

// Part of what tells one key from another, since all private keys begin alike.
const AFTER_HEADER = 128;
const OVERLAP = 4096;
const MOST_HITS = 10_000;

/** Searches a file's bytes for keys, whatever its size and kind. `end` gives the hits by the key's own text. */
export function createKeyScanner(known: string[]): { add(chunk: Buffer): void; end(): Map<string, KeyHit> } {
  const secrets = known.map((secret) => Buffer.from(secret).toString("latin1"));
  const overlap = OVERLAP + 2 * Math.max(0, ...secrets.map(({ length }) => length));
  const hits = new Map<string, KeyHit>();
  let window = "";
  let firstLine = 1;

  function search(text: string, isLast: boolean): void {
    function note(start: number, end: number, detail: string): void {
      // One that may go on is found whole in the next window.
      if (!isLast && end + AFTER_HEADER > text.length) return;
      const key = text.slice(start, text.startsWith("-----", start) ? end + AFTER_HEADER : end);
      if (hits.has(key) || hits.size >= MOST_HITS) return;
      hits.set(key, { line: firstLine + countLines(text, start), detail });
    }
    for (const secret of secrets) {
      const at = text.indexOf(secret);
      if (at >= 0) note(at, at + secret.length, "one of the conductor's own secrets");
    }
    for (const [detail, shape] of Object.entries(KEY_SHAPES)) {
      for (const { 0: key, index } of text.matchAll(shape)) {
        if (!PLACEHOLDER.test(key)) note(index, index + key.length, detail);
      }
    }
  }

  function searchWindow(isLast: boolean): void {
    search(window, isLast);
    // UTF-16 has a NUL beside each letter.
    if (window.includes("\0")) search(window.replaceAll("\0", ""), isLast);
  }

  return {
    add(chunk) {
      window += chunk.toString("latin1");
      if (window.length < 8 * overlap) return;
      searchWindow(false);
      firstLine += countLines(window, window.length - overlap);
      window = window.slice(-overlap);
    },
    end() {
      searchWindow(true);
      return hits;
    },
  };
}

function countLines(text: string, end: number): number {
  let count = 0;
  for (let at = 0; at < end; at++) if (text.charCodeAt(at) === 10) count++;
  return count;
}
