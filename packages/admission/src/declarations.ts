/** Where something was read: its lines as typed, and the body or the index of a comment. */
export type Origin = { source: string; at: "body" | number };

/** A declaration that cannot be followed. `line` counts from 1, within the body or the comment. */
export type Problem = { message: string; line: number; at: Origin["at"] };

/** What an issue declares. It is plain JSON: store it, enforce it and show it as it is. */
export type Declarations = {
  lane?: Origin & { files: string[] };
  /** `selector` is as typed, with its thinking level if it has one. */
  model?: Origin & { selector: string };
  dependsOn?: Origin & { issues: number[] };
  parent?: Origin & { issue: number };
  /** Any problem holds the issue. */
  problems: Problem[];
  /** Why the comments could not be read, when only the body was. */
  commentsUnread?: string;
};

/** What one declaration says: a value, or what is wrong with it. Prose gives `undefined` instead. */
export type Reading<T> = { value: T } | { problem: string };

/** Text from an issue, on one line and cut to fit in a message. */
export function excerpt(text: string): string {
  const line = text.replace(/\s+/g, " ");
  return line.length > 120 ? `${line.slice(0, 119).toWellFormed()}…` : line;
}

/** The ways that people write "nothing", bold or not. */
export const NOTHING: RegExp = /^[*_`]{0,3}(?:none|nothing|n\/a|tbd)\.?[*_`]{0,3}\.?$/i;
