import type { Repository } from "./repository.ts";

/** Takes one file's bytes, a piece at a time. */
export type Sink = { add(chunk: Buffer): void; end(): void };

/** Streams blobs through one git, in order. `open` gets each one's place in `ids`, and its size. */
export async function readBlobs(
  { git }: Repository,
  ids: string[],
  open: (index: number, size: number) => Sink,
): Promise<void> {
  if (ids.length === 0) return;
  let index = 0;
  let header = "";
  let sink: Sink | undefined;
  // Of the blob, and of the line feed after it.
  let left = 0;

  function readHeader(chunk: Buffer): Buffer {
    const end = chunk.indexOf("\n");
    header += chunk.toString("latin1", 0, end < 0 ? undefined : end);
    if (end < 0) return Buffer.alloc(0);
    const size = /^\w+ blob (\d+)$/.exec(header)?.[1];
    if (!size) throw new Error(`the mirror cannot give a file: ${header}`);
    sink = open(index++, Number(size));
    left = Number(size) + 1;
    header = "";
    return chunk.subarray(end + 1);
  }

  function readBody(chunk: Buffer, current: Sink): Buffer {
    current.add(chunk.subarray(0, left - 1));
    const rest = chunk.subarray(left);
    left -= chunk.length;
    if (left <= 0) {
      current.end();
      sink = undefined;
    }
    return rest;
  }

  await git(["cat-file", "--batch"], {
    input: `${ids.join("\n")}\n`,
    onData(chunk) {
      for (let rest = chunk; rest.length > 0; ) rest = sink ? readBody(rest, sink) : readHeader(rest);
    },
  });
}
