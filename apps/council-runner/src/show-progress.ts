import { oneLine, paint } from "@nightloom/cli";
import type { Progress } from "@nightloom/review";

const DOING = {
  review: "reviewing",
  judgement: "judging",
  rebuttal: "answering the judges",
  verdict: "deciding",
};
const DONE = { review: "reviewed", judgement: "judged", rebuttal: "answered the judges", verdict: "decided" };

/** What a seat is doing, in a few words. */
export function describeProgress(progress: Progress): string {
  const { seat, model, stage, part } = progress;
  const who = `${seat} ${model}${part ? ` (part ${part.number} of ${part.of})` : ""}`;
  if (progress.kind === "substituted") return `${who}: takes over (${progress.reason})`;
  if (progress.kind === "looking") return `${who}: ${DOING[stage]}, after a look at the repository…`;
  if (progress.kind !== "done")
    return `${who}: ${progress.kind === "asking" ? DOING[stage] : "repairing its reply"}…`;
  if (progress.detail) return `${who}: ${progress.state} (${progress.detail})`;
  return `${who}: ${DONE[stage]}${progress.state === "repaired" ? ", after a repair" : ""}`;
}

/** Shows progress on standard error: at a terminal one line a seat, redrawn in place, and elsewhere a log. */
export function showProgress(stream: NodeJS.WriteStream = process.stderr): (progress: Progress) => void {
  const lines = new Map<string, string>();
  return (progress) => {
    const text = describeProgress(progress);
    if (!stream.isTTY || lines.size >= stream.rows - 2) {
      stream.write(`${oneLine(text, 300)}\n`);
      return;
    }
    stream.moveCursor(0, -lines.size);
    stream.clearScreenDown();
    const colour = progress.kind !== "done" ? "cyan" : progress.detail ? "red" : "dim";
    lines.set(progress.seat, paint(colour, oneLine(text, stream.columns - 1), stream));
    stream.write(`${[...lines.values()].join("\n")}\n`);
  };
}
