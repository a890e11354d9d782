// GitLab runs a line such as `/merge` in any note or description, with the rights of whoever sent it.

const JOINER = "\u2060";

/**
 * Puts an invisible word joiner before each slash that begins a line. Code is treated too, since GitLab's
 * versions differ on what is code. Carriage returns go first, because GitLab drops them before it looks.
 */
export function disarm(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/^((?:[^\S\n\u2028\u2029]|\0)*)\/(?=\w)/gm, `$1${JOINER}/`);
}

/** A text as it was before `disarm`. */
export function restore(text: string | null | undefined): string {
  return (text ?? "").replaceAll(`${JOINER}/`, "/");
}
