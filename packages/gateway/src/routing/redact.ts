/** Local servers are given keys such as "ollama" or "none", which are ordinary words in an answer. */
const SHORTEST_SECRET = 12;

/** An error's text without the key, also where JSON or a URL has escaped it. */
export function redactError(text: string, key: string | undefined): string {
  if (!key) return text;
  const spellings = new Set([key, key.replaceAll("/", "\\/"), encodeURIComponent(key)]);
  return [...spellings].reduce((rest, spelling) => rest.replaceAll(spelling, "[key]"), text);
}

/** An answer's text without the key. */
export function redactAnswer(text: string, key: string | undefined): string {
  return key && key.length >= SHORTEST_SECRET ? text.replaceAll(key, "[key]") : text;
}
