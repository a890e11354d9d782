import { createHash } from "node:crypto";
import type { TurnImage } from "./turn.ts";

/** An image's path in the agent's folder. It follows from the bytes, so a conversation gets each once. */
export function imageFile({ mediaType, data }: TurnImage): string {
  const hash = createHash("sha256").update(data).digest("hex").slice(0, 12);
  return `image-${hash}.${mediaType.replace("image/", "")}`;
}
