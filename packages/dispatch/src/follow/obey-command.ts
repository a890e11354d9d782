// A run that has given up starts no follow-up, but `/nightloom` must still act on its pull request.

import { issueOf, jobOf, type Run } from "@nightloom/runs";
import { eventApplier } from "../apply-event.ts";
import { commandIn } from "../conversation/intent.ts";
import { retryTask } from "../make-run.ts";
import type { RepoContext } from "../repo-context.ts";
import { planRound } from "../text/review-round.ts";
import { doneKey, type Remark, readConversation } from "./remarks.ts";

/** Retries the run with what people have asked for by command. Gives nothing if nobody has. */
export async function obeyCommand(
  { site, lease, output, repo }: RepoContext,
  run: Run,
  readRemarks: () => Promise<Remark[]>,
): Promise<Run | undefined> {
  // A comment from before a cancellation must not undo it.
  if (run.status.kind !== "given-up" && run.status.kind !== "failed") return undefined;
  const { requests } = readConversation(run, await readRemarks());
  const commands = requests.filter(({ bot, body }) => !bot && commandIn(body) === "request");
  if (commands.length === 0) return undefined;

  const { request, threads, taken } = planRound(commands);
  const keys = [...taken.map(doneKey), `remark:${run.work.head}`];
  const asked = await eventApplier(site, lease)(run, { kind: "commanded", request, threads, keys });
  if (!asked) return run;
  output.report({ ...jobOf(run), level: "step", text: "is retried, because of a /nightloom comment" });
  // Admission makes an issue's new run.
  if (issueOf(asked) === undefined) await retryTask(site, repo, asked);
  return asked;
}
