import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, statSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { ROOT } from "./peers.ts";

/** Has a server's program fill a folder, or copies what the same program and `make` filled one with before. */
export async function madeOnce(folder: string, program: string, make: () => Promise<unknown>): Promise<void> {
  const key = [program, statSync(program).mtimeMs, process.getuid?.(), make].join("\n");
  const kept = join(ROOT, "node_modules/.cache/servers", createHash("sha256").update(key).digest("hex"));
  if (existsSync(kept)) return void (await execa("cp", ["-a", kept, folder]));

  await make();
  const draft = `${kept}-${randomUUID()}`;
  mkdirSync(dirname(kept), { recursive: true });
  await execa("cp", ["-a", folder, draft]);
  // Another test may have been quicker.
  await rename(draft, kept).catch(() => rm(draft, { recursive: true }));
}
