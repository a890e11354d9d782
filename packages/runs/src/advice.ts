// What a person can do about a run. Each command works as it is printed.
import type { Shown, Viewed, Viewpoint } from "./shown.ts";
import { isUnfinished } from "./status.ts";

/** Writes a command for the run. */
type Command = (verb: string, rest?: string) => string;

/** Gives nothing when there is nothing to do. */
export function adviceFor(run: Viewed, shown: Shown, viewpoint: Viewpoint): string | undefined {
  const { id, repo, subject, work } = run;
  const { state, cause, canRetry } = shown;
  const { alive, repos, flags = "" } = viewpoint;
  const conductor = (words: string): string => `\`conductor ${words}${flags}\``;
  if (!repos.includes(repo)) {
    const gone = `${repo} is no longer under repos in the settings.`;
    return isUnfinished(run) ? `${gone} Add it again, or run ${conductor(`cancel ${id}`)}.` : undefined;
  }

  const name = subject.kind === "task" ? id : `${repos.length > 1 ? `${repo}#` : ""}${subject.number}`;
  const command: Command = (verb, rest = "") => conductor(`${verb} ${name}${rest}`);
  if (state === "interrupted" && alive.size === 0)
    return `No conductor has it. ${conductor("run")} goes on with it.`;
  if (cause === "no-model")
    return `Mend the key or the pool, as \`pool status${flags}\` shows. It then goes on by itself.`;
  if (cause === "stack") {
    const anew = `${isUnfinished(run) ? `${command("cancel")}, then ` : ""}${command("retry")}`;
    return `It goes on once the pull requests under it are open or merged. To do it without them, take out any "Depends on:" and run ${anew}.`;
  }
  if (state === "blocked") return howToUnblock(run, cause, command);

  if (!canRetry) return undefined;
  return work.files.length > 0
    ? `${command("show")} names its kept work, and ${command("retry")} goes on from there.`
    : `${command("show")} tells what happened, and ${command("retry")} starts again.`;
}

function howToUnblock({ subject }: Viewed, cause: Shown["cause"], command: Command): string {
  const [unblock, answer] = [command("unblock"), command("unblock", ' "ANSWER"')];
  // A task has no issue to comment on.
  const takesComments = subject.kind === "issue";
  const how = takesComments ? `in a comment, or with ${answer}` : `with ${answer}`;
  switch (cause) {
    case "question":
      return `Answer ${how}.`;
    case "cannot-do":
      return `Say how to go on ${how}. To drop it, run ${command("cancel")}.`;
    case "too-large":
      return `Tell the agent what to leave out, ${how}. If you raise the limit, run ${unblock}.`;
    case "approval": {
      const allow = takesComments
        ? `comment \`approve\` or run ${unblock}; any other comment goes to the agent`
        : `run ${unblock}; to have it changed, ${answer}`;
      return `Read it with ${command("show", " --diff")}. To push it as it is, ${allow}.`;
    }
    default:
      return `Mend the cause, then run ${unblock}.`;
  }
}
