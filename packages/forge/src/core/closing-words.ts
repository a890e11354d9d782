const CLOSES =
  /(?<![\w-])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(?:(?:https?:\/\/\S{1,200}?\/)?([\w.-]{1,100}\/[\w.-]{1,100})(?:#|\/(?:-\/)?issues\/)|#)(\d{1,9})\b/gi;

// Templates show the words as an example, in a comment or in code, where they close nothing.
const INERT = /<!--.*?(?:-->|$)|```.*?(?:```|$)|`[^`\n]*`/gs;

/** The issues of the repository `fullName` that a pull request's text says it closes. */
export function closedIssues(text: string, fullName: string): number[] {
  const numbers = [...text.replace(INERT, " ").matchAll(CLOSES)]
    .filter(([, repository = fullName]) => repository.toLowerCase() === fullName.toLowerCase())
    .map(([, , number]) => Number(number));
  return [...new Set(numbers)];
}
