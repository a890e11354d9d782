import { statSync } from "node:fs";

const LOOK_EVERY_MS = 100;

function versionOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
}

/** Gives a function that calls `onChange` once for each change of a file since now. It is cheap to call often. */
export function followFile(file: string, onChange: () => void): () => void {
  let version = versionOf(file);
  let lookedAt = performance.now();
  return () => {
    if (performance.now() - lookedAt < LOOK_EVERY_MS) return;
    lookedAt = performance.now();
    const before = version;
    version = versionOf(file);
    if (version !== before) onChange();
  };
}
