import type { Readable } from "node:stream";

const MAX_LINE = 8 * 1024 * 1024;

/**
 * Calls back for each line of a stream, and resolves at its end. Unlike `node:readline`, it splits only
 * at line feeds, as JSON lines need, and hands over an endless line in pieces.
 */
export function readLines(stream: Readable, onLine: (line: string) => void): Promise<void> {
  let unfinished = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    if (unfinished.length > MAX_LINE) {
      lines.push(unfinished);
      unfinished = "";
    }
    for (const line of lines) onLine(line);
    // Node would read megabytes before it turns to anything else, such as another run or a cancellation.
    stream.pause();
    setImmediate(() => stream.resume());
  });
  return new Promise((resolve) => {
    // A broken pipe is just the other end's exit; "close" follows it.
    stream.on("error", () => stream.destroy());
    stream.once("close", () => {
      if (unfinished) onLine(unfinished);
      resolve();
    });
  });
}
