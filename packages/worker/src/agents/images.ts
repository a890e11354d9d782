import { hash } from "node:crypto";
import type { TurnImage } from "./turn.ts";

/** An image's path in the agent's folder. It follows from the bytes, so a conversation gets each once. */
export function imageFile({ mediaType, data }: TurnImage): string {
  const digest = hash("sha256", data).slice(0, 12);
  return `image-${digest}.${mediaType.replace("image/", "")}`;
}
