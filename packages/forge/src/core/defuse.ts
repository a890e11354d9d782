const JOINER = "\u2060";

const MENTION = /(?<![a-z0-9])(@|&#0*64;|&#x0*40;|&commat;)(?=[\w&\\])/gi;
// Gitea also obeys "reopens", and takes `!12` for a pull request.
const CLOSING_WORD =
  /(?<![a-z0-9])(clos(?:e[sd]?)|fix(?:e[sd])?|resolve[sd]?|reopen(?:s|ed)?)(?=[\s:*_~[(<\\]{0,20}(?:[\w./-]{0,200}[#!]\d|GH-\d|&#|&num;|https?:))/gi;

/**
 * Makes a model's text safe to post or to commit: it mentions no one, closes no issue and hides nothing in an
 * HTML comment. It reads as before, because only invisible word joiners are added. Code is treated too, since a
 * squash merge turns Markdown into a commit message, where backticks protect nothing.
 */
export function defuse(text: string): string {
  return text
    .replace(MENTION, `$1${JOINER}`)
    .replace(CLOSING_WORD, (word) => `${word.slice(0, 1)}${JOINER}${word.slice(1)}`)
    .replaceAll("<!--", `<${JOINER}!--`);
}
