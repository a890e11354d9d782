import type { InlineComment } from "./pull-request.ts";

/** An inline comment as a part of a review's body, for where it cannot stand beside its line. */
export function quoteComment({ path, line, body }: InlineComment): string {
  return `**\`${path.replace(/[`\r\n]/g, " ")}:${line}\`**\n\n${body}`;
}
