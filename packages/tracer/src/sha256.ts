// Not `hash`, which an old Node fails to import before the tracer can say that it is too old.
import { createHash } from "node:crypto";

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
