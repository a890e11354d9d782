/** Local servers are given keys such as "ollama" or "none", which are ordinary words in an answer. */
const SHORTEST_SECRET = 12;

/** An error's text without the key, also where JSON or a URL has escaped it or an excerpt ends in it. */
export function redactError(text: string, key: string | undefined): string {
  if (!key) return text;
  const spellings = new Set([key, key.replaceAll("/", "\\/"), encodeURIComponent(key)]);
  const whole = [...spellings].reduce((rest, spelling) => rest.replaceAll(spelling, "[key]"), text);
  const cutAt = whole.lastIndexOf(key.slice(0, SHORTEST_SECRET));
  return cutAt >= 0 && key.startsWith(whole.slice(cutAt)) ? `${whole.slice(0, cutAt)}[key]` : whole;
}

/** An answer's text without the key. */
export function redactAnswer(text: string, key: string | undefined): string {
  return key && key.length >= SHORTEST_SECRET ? text.replaceAll(key, "[key]") : text;
}
