import type { PullRequest } from "@nightloom/forge";
import type { Run } from "@nightloom/runs";
import { askedKey, followUp } from "../follow/move.ts";
import type { Repo, Site } from "../site.ts";
import { paragraphs } from "../text/markdown.ts";
import { type Carried, done, refused } from "./outcomes.ts";

const OPENING = "Your change is in a pull request. A maintainer asks for this:";

/** Starts a follow-up with a person's words, under the same limit as a review comment. */
export async function askForChange(
  { site, repo }: { site: Site; repo: Repo },
  { run, pull, request, wanted }: { run: Run; pull: PullRequest; request: string; wanted: boolean },
): Promise<Carried> {
  if (!wanted) return refused("Its issue is closed or not queued, so no agent may work on it.");
  if ((await repo.forge.readMergeState(pull)).queued)
    return refused("It is in the merge queue, where nothing may be pushed to it. Take it out first.");

  const words = paragraphs(OPENING, request.trim());
  const event = followUp("comments", "A person asked for a change.", [askedKey(run.work.head)], words);
  return run.used.followUps < site.limits.followUps
    ? done("The request goes to the agent.", event)
    : refused("No follow-up is left (limits.followUps). A retry starts a new run with this request.", event);
}
