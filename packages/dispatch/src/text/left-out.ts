import type { AgentStep, LeftOut } from "@nightloom/runs";
import { bullets, code, paragraphs } from "./markdown.ts";

const MOST_NAMED = 30;

function some(paths: string[]): string[] {
  const more = paths.length - MOST_NAMED;
  return [...paths.slice(0, MOST_NAMED).map(code), ...(more > 0 ? [`and ${more} more`] : [])];
}

/** A step whose brief also tells the agent which of its files the commit lacks. */
export function withLeftOut(
  step: AgentStep,
  { ignored = [], submodules = [] }: Partial<LeftOut> = {},
): AgentStep {
  const brief = paragraphs(
    step.brief,
    ignored.length > 0 &&
      paragraphs(
        "These files of yours are ignored by git, or were first made by `setup` or a check, so they are not in the commit and the checks run without them:",
        bullets(some(ignored)),
        "If the change needs one, run `git add --force` on it or mend `.gitignore`. What `setup` made cannot be added.",
      ),
    submodules.length > 0 &&
      `Your edits inside ${some(submodules).join(", ")} were taken back: nothing inside a submodule can be pushed.`,
  );
  return { ...step, brief };
}

/** Tells a pull request's reader the same. */
export function ignoredWarning(ignored: string[]): string {
  return `The agent wrote ignored or generated files, which the commit and its checks lack: ${some(ignored).join(", ")}.`;
}
