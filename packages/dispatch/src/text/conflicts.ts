import type { Conflict } from "@nightloom/worker";
import { bullets, paragraphs } from "./markdown.ts";

const MOST_LISTED = 200;
const KEEP = /^[\s*_>-]*KEEP:[\s*_]*(.+)$/gim;

const HOW_TO_DECIDE =
  "Decide each one so that both sides keep their purpose. Remove every conflict marker. A file whose name ends in " +
  "`~` and a commit must be moved or deleted. Where a conflict has no markers, edit or delete its file; to leave " +
  "it as it is, end your last message with a line `KEEP: PATH`. Your side is `HEAD^1` and theirs is `HEAD^2`. " +
  "Change nothing else, and leave other lock files alone.";

function list(conflicts: Conflict[]): string {
  const lines = conflicts.slice(0, MOST_LISTED).map(({ kind, text }) => `(${kind}) ${text}`);
  return bullets(lines).replaceAll("OURS", "your change").replaceAll("THEIRS", "the newer commits");
}

/** An agent's job in a merge. */
export function conflictBrief(conflicts: Conflict[]): string {
  return paragraphs(
    "The task is done, but newer commits conflict with it, and git has left its markers where it could:",
    list(conflicts),
    HOW_TO_DECIDE,
  );
}

/** Why a merge goes back to its agent. */
export function undecidedWords(conflicts: Conflict[]): { reason: string; feedback: string } {
  const paths = [...new Set(conflicts.flatMap((conflict) => conflict.paths))];
  return {
    reason: `The conflicts in ${paths.slice(0, 20).join(", ")} are not resolved.`,
    feedback: paragraphs(
      "These conflicts still have markers, or you have not decided them:",
      list(conflicts),
    ),
  };
}

/** The files that an agent's last message says to leave as git left them. */
export function readKept(said: string): string[] {
  return [...said.matchAll(KEEP)].map(([, path = ""]) =>
    path
      .trim()
      .replace(/^`(.*)`.*$/, "$1")
      .replace(/^\.\//, ""),
  );
}
