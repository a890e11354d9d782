/** One server-sent event. `data` is an object, or the text of one as a provider sent it. */
export function formatEvent(data: object | string, name?: string): string {
  const text = typeof data === "string" ? data.replaceAll("\n", "\ndata: ") : JSON.stringify(data);
  return name ? `event: ${name}\ndata: ${text}\n\n` : `data: ${text}\n\n`;
}
