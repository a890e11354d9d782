import type { Background } from "@nightloom/review";
import type { CheckRecord, Run } from "@nightloom/runs";
import { paragraphs } from "../text/markdown.ts";

const LONGEST_OUTPUT = 2000;

/** What the council is told beside the task and the change. A section with no text is left out. */
export function backgroundOf({ task, agenda, notes, work }: Run): Background[] {
  const checks = work.checks.filter(({ head }) => head === work.head);
  return [
    {
      title: "What maintainers have said of the task",
      text: paragraphs(...task.comments.map(({ author, body }) => `${author} commented:\n${body}`)),
    },
    {
      title: "What the builder was asked after the pull request was opened",
      text: agenda.followUp?.request ?? "",
    },
    {
      title: "What the builder claims, which is no evidence",
      text: paragraphs(notes.build, notes.prompt, notes.document),
    },
    {
      title: "What the checks said of this commit",
      text: checks.map(describeCheck).join("\n") || "No check ran.",
    },
  ];
}

function describeCheck({ command, passed, flaky, failsOnBase, output = "" }: CheckRecord): string {
  if (passed) return `${command}: passed${flaky ? ", but only when run again" : ""}`;
  return `${command}: failed${failsOnBase ? ", as it does on the base" : ""}\n${output.slice(-LONGEST_OUTPUT)}`;
}
