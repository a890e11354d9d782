import { JSONRepairError, jsonrepair } from "jsonrepair";

const MAX_DEPTH = 32;
const MAX_CANDIDATES = 50;

/**
 * Finds the JSON values in a reply, whatever prose, fences or thinking surround them, and mends their quotes,
 * commas and comments. A value that never closes is not mended: what was cut off may have been a blocker.
 */
export function findJson(reply: string): { values: unknown[]; broken?: string } {
  const text = /^\s*<think(ing)?>/.test(reply) ? reply.replace(/^.*?(<\/think(ing)?>|$)/s, "") : reply;
  const opening = /\{\s*(?:["'“/]|\w+\s*:)|\[\s*\{/g;
  const values: unknown[] = [];
  for (let tried = 0, match = opening.exec(text); match; match = opening.exec(text)) {
    if (++tried > MAX_CANDIDATES) return { values, broken: "it holds many JSON values instead of one" };
    const end = findEnd(text, match.index);
    if (end === undefined)
      return { values, broken: "its JSON is cut off or never closes; write less if need be" };
    const source = text.slice(match.index, end);
    try {
      values.push(JSON.parse(jsonrepair(source)));
    } catch (error) {
      if (!(error instanceof JSONRepairError || error instanceof SyntaxError)) throw error;
      // Code that the prose quotes is no attempt at an answer.
      if (/^[[{\s]+"/.test(source)) return { values, broken: `its JSON is invalid: ${error.message}` };
    }
    opening.lastIndex = end;
  }
  return { values };
}

function findEnd(text: string, start: number): number | undefined {
  // An apostrophe opens a string only where a key or a value may start.
  const token = /"(?:[^"\\]|\\.)*"|(?<=[{[,:]\s?)'(?:[^'\\\n]|\\.)*'|["{}[\]]/gs;
  token.lastIndex = start;
  let depth = 0;
  for (let match = token.exec(text); match && depth <= MAX_DEPTH; match = token.exec(text)) {
    if (match[0] === '"') return undefined;
    if (match[0] === "{" || match[0] === "[") depth += 1;
    else if ((match[0] === "}" || match[0] === "]") && --depth === 0) return token.lastIndex;
  }
  return undefined;
}
