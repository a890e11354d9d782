import type { IncomingMessage } from "node:http";

export const MAX_BODY_MEGABYTES = 32;
const MAX_BYTES = MAX_BODY_MEGABYTES * 2 ** 20;

/** Reads a request's body. One that is too large is known as such at once, and the rest is thrown away. */
export function readBody(request: IncomingMessage): Promise<Buffer | "too-large" | "gone"> {
  return new Promise((resolve) => {
    if (Number(request.headers["content-length"]) > MAX_BYTES) return resolve("too-large");
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MAX_BYTES) return chunks.push(chunk);
      chunks.length = 0;
      return resolve("too-large");
    });
    request.on("end", () => {
      resolve(chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks));
      chunks.length = 0;
    });
    request.on("error", () => resolve("gone"));
  });
}
