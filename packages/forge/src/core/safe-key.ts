import { hash } from "node:crypto";

/** A caller's key in a form that fits a file name and an HTML comment. Plain keys stay readable. */
export function safeKey(key: string): string {
  const plain = key.length <= 60 && /^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(key);
  return plain ? key : hash("sha256", key).slice(0, 20);
}
