// What people are told of a pull request that no run looks after, once its base has dropped commits.

import { defuse, type PullRequest } from "@nightloom/forge";
import { shortCommit } from "@nightloom/format";
import { code, paragraphs } from "./markdown.ts";

export const HOLDS_DROPPED =
  "Do not merge its pull request: it holds commits that its base no longer has. Retry, rebase or close it.";

export const WAS_MOVED =
  "Its pull request was moved off commits that its base no longer has. It is a draft, since no check has run since.";

export function holdsDroppedComment({ head, base }: Pick<PullRequest, "head" | "base">): string {
  return defuse(
    paragraphs(
      `**Do not merge ${shortCommit(head)}.** It holds commits that ${code(base)} does not have, as after a force push or a squash. A merge would bring them in.`,
      "Nightloom has made this a draft. Rebase it, close it, or queue and retry its issue.",
    ),
  );
}

export function movedComment({ base, from, to }: { base: string; from: string; to: string }): string {
  return defuse(
    paragraphs(
      `**Moved onto ${code(base)}.** ${shortCommit(from)} held commits that ${code(base)} does not have, so its own commits were made again as ${shortCommit(to)}.`,
      "Its run has ended, so Nightloom has not checked the new commit and has made this a draft. The description is of an earlier commit. A retry goes on from here.",
    ),
  );
}
