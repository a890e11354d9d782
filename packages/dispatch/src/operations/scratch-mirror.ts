import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Forge } from "@nightloom/forge";
import { type Mirror, openMirror } from "@nightloom/worker";

/** Lends an empty mirror and the folder around it. A daemon's own mirror has one writer, so no command uses it. */
export async function withScratchMirror<T>(
  stateDir: string,
  forge: Pick<Forge, "remote">,
  use: (mirror: Mirror, folder: string) => Promise<T>,
): Promise<T> {
  await mkdir(stateDir, { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(stateDir, "scratch-"));
  try {
    const options = { folder: join(folder, "mirror.git"), remote: () => forge.remote(), env: process.env };
    return await use(await openMirror(options), folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
