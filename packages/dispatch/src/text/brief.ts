import { type AgentStep, issueOf, type Run, type RunTask, writes } from "@nightloom/runs";
import { HOW_TO_ASK } from "@nightloom/worker";
import { checksOf } from "../check-commands.ts";
import type { RepoSettings } from "../site.ts";
import { HOW_TO_GIVE_UP, HOW_TO_PROVE, provesChanges } from "./evidence.ts";
import { bullets, code, fenced, paragraphs, section } from "./markdown.ts";

const LONGEST_DIFF = 40_000;

type Material = {
  run: Run;
  step: AgentStep;
  settings: RepoSettings;
  /** The base's AGENTS.md or CLAUDE.md. */
  instructions: { file: string; text: string } | undefined;
  /** The run's change so far. */
  diff: string;
  /** Of a turn that was interrupted. */
  lastMessages: string[];
};

/** The issue as agents and reviewers read it. */
export function taskText({ title, body, comments }: RunTask): string {
  return paragraphs(
    title,
    body.trim(),
    ...comments.map((comment) => `${comment.author} commented:\n${comment.body}`),
  );
}

/** `brief` is for an agent that remembers nothing, and `resume` for one that can pick up its conversation. */
export function writeBrief(material: Material): { brief: string; resume: string | undefined } {
  const { run, step, settings, instructions, diff, lastMessages } = material;
  const { lane, model } = run.task.declarations;
  const { followUp, feedback, turn } = run.agenda;
  const issue = issueOf(run);
  const checks = writes(step) ? checksOf(run.task.chain.steps, settings).map(({ command }) => command) : [];
  const cut = diff.length > LONGEST_DIFF ? "\n\nThat is its start; read the files for the rest." : "";

  const brief = paragraphs(
    `# ${issue ? `Issue #${issue}: ` : ""}${taskText(run.task)}`,
    section(
      "Your job",
      `${step.brief}\n\nYou work alone in this folder, a private clone. Do not push. ${HOW_TO_ASK}`,
    ),
    section(
      "Your lane",
      lane &&
        `Others work beside you, so write only to these paths:\n\n${bullets(lane.files.map(code))}\n\nThey were read from:\n\n${fenced(lane.source)}`,
    ),
    section("Your model", model && `${code(model.selector)}, read from ${code(model.source)}.`),
    section(
      "Checks",
      checks.length > 0 && `These must pass when you are done:\n\n${bullets(checks.map(code))}`,
    ),
    section("Proof", writes(step) && provesChanges(run) && HOW_TO_PROVE),
    section("Giving up", writes(step) && HOW_TO_GIVE_UP),
    instructions && section(`The repository's own instructions (${instructions.file})`, instructions.text),
    section("What a scout found", run.notes.scout),
    section("The plan", run.notes.plan),
    section(
      "The change so far, already in this folder",
      diff && fenced(diff.slice(0, LONGEST_DIFF), "diff") + cut,
    ),
    section(
      "Your last words before you were interrupted",
      lastMessages.length > 0 && fenced(lastMessages.join("\n\n")),
    ),
    section("What is needed now", paragraphs(followUp?.request, feedback)),
  );
  const interrupted = turn && "You were interrupted. Go on from where you were.";
  const resume = paragraphs(feedback, interrupted);
  return { brief, resume: resume ? paragraphs(resume, `Your job: ${step.brief}`) : undefined };
}
