const JOINER = "\u2060";

const MENTION = /(?<![a-z0-9])(@|&#0*64;|&#x0*40;|&commat;)(?=[\w&\\])/gi;
// Gitea also obeys "reopens", and takes `!12` for a pull request. GitLab obeys "implements" and "fixing issue #3".
const CLOSING_WORD =
  /(?<![a-z0-9])((?:clos|resolv)(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|(?:reopen|implement)(?:s|ed|ing)?)(?=[\s:*_~[(<\\]{0,20}(?:issues? +)?(?:[\w./-]{0,200}[#!]\d|GH-\d|&#|&num;|https?:))/gi;
// `[skip ci]`, `[ci-skip]`, `[no ci]`, `[actions skip]` and their like, for every CI service that has one.
const SKIP_WORD =
  /(?<=\[[\w -]{0,20})skip(?!(?<=\[skip)\])(?=[\w -]{0,30}\])|(?<=\[ ?)no(?=[ _-]ci ?\])|(?<=\*{3})NO_CI/gi;
// Lines that git or a forge acts on.
const DIRECTIVE =
  /(?<=^[ \t]{0,8})(?:(?:skip-checks|request-checks|co-authored-by|signed-off-by|on-behalf-of|release-as)(?= ?:)|(?:fixup|squash|amend)(?=!))/gim;

const split = (word: string): string => `${word.slice(0, 1)}${JOINER}${word.slice(1)}`;

/**
 * Makes text from an issue or a model safe to post or to commit: it mentions no one, closes no issue, skips no
 * CI, credits no one and hides nothing in an HTML comment. It reads as before, because only invisible word joiners
 * are added. Code is treated too: a squash merge turns Markdown into a commit message, where backticks protect nothing.
 */
export function defuse(text: string): string {
  return text
    .replace(MENTION, `$1${JOINER}`)
    .replace(CLOSING_WORD, split)
    .replace(SKIP_WORD, split)
    .replace(DIRECTIVE, split)
    .replaceAll("<!--", `<${JOINER}!--`);
}
