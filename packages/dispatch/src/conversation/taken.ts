import type { ClosingPull, Comment } from "@nightloom/forge";
import { commandIn } from "./intent.ts";

/** Why an issue is someone else's to work on, if it is. */
export function takenBy(
  assignees: string[],
  pulls: ClosingPull[],
  comments: Comment[],
): { reason: "assigned" | "has-pull-request"; detail: string } | undefined {
  if (assignees.length > 0) {
    const detail = `It is assigned to ${assignees.join(" and ")}. Unassign it to have it worked on.`;
    return { reason: "assigned", detail };
  }
  // Anyone can open a pull request, so a maintainer must be able to overrule one.
  const commands = comments.filter(({ trusted, ours, body }) => trusted && !ours && commandIn(body));
  const pull = pulls.find(({ createdAt }) => !commands.some((command) => command.createdAt >= createdAt));
  if (!pull) return undefined;
  const detail = `An open pull request by ${pull.author} already closes it: ${pull.url}. To have it worked on anyway, comment "/nightloom go ahead".`;
  return { reason: "has-pull-request", detail };
}
