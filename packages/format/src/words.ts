/** The first `most` items with commas between them, and how many more there are. */
export function listSome(items: readonly string[], most: number): string {
  const listed = items.slice(0, most).join(", ");
  return items.length > most ? `${listed} and ${items.length - most} more` : listed;
}

/** A number with its noun: "1 comment", "2 comments". */
export function counted(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** A name or a command in plain text. */
export const inQuotes = (text: string): string => `"${text}"`;

/** As much of a commit's id as people are shown. */
export const shortCommit = (commit: string): string => commit.slice(0, 8);
