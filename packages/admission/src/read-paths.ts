/** The paths in a piece of text. */
export function readPaths(text: string): string[] {
  return text.split(/[\s,`]+/).filter((word) => /[/.*]/.test(word));
}
