// Reads what an agent is told at the start of a turn.
import {
  type AgentStep,
  builderOf,
  commitsOf,
  issueOf,
  type Run,
  type TaskComment,
  trustedBase,
  writes,
} from "@nightloom/runs";
import type { AgentOutcome, Turn, WorkingCopy } from "@nightloom/worker";
import { catchForgeError } from "../catch-forge-error.ts";
import { readHouseRules } from "../conversation/house-rules.ts";
import { plainIntent } from "../conversation/intent.ts";
import { readImages } from "../conversation/read-images.ts";
import { fitThread, lateComments, toTaskComment, versionOf } from "../conversation/thread.ts";
import { writeBrief } from "../text/brief.ts";
import type { Uses } from "./context.ts";

type Context = Uses<"journal" | "repo" | "mirror">;

const IMAGES_REFUSED = "images-refused";

export async function gatherBrief(
  context: Context,
  copy: WorkingCopy,
  step: AgentStep,
  takesImages: boolean,
): Promise<Pick<Turn, "brief" | "resume" | "images">> {
  const { journal, repo, mirror } = context;
  const comments = canActOnComments(journal.run, step) ? await readLateComments(context) : [];
  if (comments.length > 0) await journal.record({ kind: "heard", comments });
  const { run } = journal;
  const { base, head } = commitsOf(run);
  const paths = [...(run.task.declarations.lane?.files ?? []), ...run.work.files];
  const [rules, diff, lastMessages, { images, leftOut }] = await Promise.all([
    readHouseRules(mirror, trustedBase(run), paths),
    run.work.files.length > 0 ? mirror.diff(base, head) : "",
    run.agenda.turn ? copy.lastMessages() : [],
    gatherImages(context, takesImages && !run.handled.includes(IMAGES_REFUSED)),
  ]);
  if (leftOut.length > 0) await journal.warn(`The agent was not shown ${leftOut.join("; ")}.`);
  const shown = { count: images.length, leftOut };
  const words = writeBrief({ run, step, settings: repo.settings, rules, images: shown, diff, lastMessages });
  return { ...words, ...(images.length > 0 && { images }) };
}

/** A request that an agent has heard starts no follow-up, so it must not be spent on a turn with a narrower job. */
function canActOnComments({ agenda, task }: Run, step: AgentStep): boolean {
  const resolvesConflicts = agenda.todo[0]?.kind === "merge";
  return !resolvesConflicts && (!writes(step) || step.kind === builderOf(task.chain.steps).kind);
}

/** For a turn that no other turn and no pull request follows. Gives true if a comment asks for it again. */
export async function hearLastComments(context: Context): Promise<boolean> {
  const comments = await readLateComments(context);
  if (comments.every(({ body }) => plainIntent(body) === "talk")) return false;
  await context.journal.record({ kind: "heard", comments });
  return true;
}

/** A comment that this misses is taken up once the pull request is open. */
async function readLateComments({ journal, repo }: Context): Promise<TaskComment[]> {
  const { task } = journal.run;
  const issue = issueOf(journal.run);
  if (issue === undefined) return [];
  const all = await catchForgeError(repo.tracker.forge.listComments(issue), ({ message }) => {
    journal.say(`new comments on the issue could not be read: ${message}`, "warning");
    return [];
  });
  const known = new Set(task.comments.map(({ late }) => late));
  return fitThread(lateComments(task, all))
    .map((comment) => ({ ...toTaskComment(comment), late: versionOf(comment) }))
    .filter(({ late }) => !known.has(late));
}

async function gatherImages({ journal, repo }: Context, takesImages: boolean): ReturnType<typeof readImages> {
  const { images = [] } = journal.run.task;
  if (images.length === 0 || takesImages) return readImages(repo.tracker.forge, images);
  return { images: [], leftOut: ["the issue's screenshots, since the model takes no images"] };
}

/** Whether a turn failed only because its model takes no images. The next one then has none. */
export async function refusedImages(
  { journal }: Uses<"journal">,
  { images }: Pick<Turn, "images">,
  outcome: AgentOutcome,
): Promise<boolean> {
  if (!images || outcome.kind !== "failed" || !/image|vision|multi-?modal/i.test(outcome.message))
    return false;
  await journal.record({ kind: "handled", keys: [IMAGES_REFUSED] });
  return true;
}
