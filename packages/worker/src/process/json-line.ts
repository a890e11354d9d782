/** Far more than an agent's longest line has. Millions would take the conductor's memory and stall it. */
const MOST_VALUES = 200_000;

/** Parses one line of a program's output. Gives nothing for one that is cut short, or has too many values. */
export function parseJsonLine(line: string): unknown {
  if (line.length > MOST_VALUES && countValues(line) > MOST_VALUES) return undefined;
  try {
    return JSON.parse(line);
  } catch {
    // A line that was cut short, by a kill or for its length. A turn with no result still fails.
    return undefined;
  }
}

function countValues(json: string): number {
  let count = 0;
  let isInString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === "\\") at++;
    else if (character === '"') isInString = !isInString;
    else if (!isInString && (character === "," || character === "[" || character === "{")) count++;
  }
  return count;
}
