import { existsSync } from "node:fs";
import { mkdir, realpath, rm } from "node:fs/promises";
import { execa } from "execa";
import { endMarked } from "../process/guard.ts";
import { type Layout, layoutOf } from "./layout.ts";

/** Ends what still runs in a working copy's folder, and deletes it. Does nothing when it is gone. */
export async function removeWorkingCopy(folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  const layout = layoutOf(await realpath(folder));
  await endMarked(layout.mark);
  await removeFolder(layout.folder);
}

/** Makes the folder, or takes it over from whatever was left running in it. */
export async function claimFolder(folder: string): Promise<Layout> {
  const isNew = (await mkdir(folder, { recursive: true, mode: 0o700 })) !== undefined;
  const layout = layoutOf(await realpath(folder));
  if (isNew) return layout;
  await endMarked(layout.mark);
  // With no record, the folder was being made or removed, and holds no work.
  if (![layout.record, layout.work, layout.index].every(existsSync)) {
    await removeFolder(layout.folder);
    await mkdir(folder, { mode: 0o700 });
  }
  return layout;
}

export async function removeFolder(folder: string): Promise<void> {
  await rm(layoutOf(folder).record, { force: true });
  await removeTree(folder);
}

/** Both forms share blocks until they are written, on a disk that can. A hard link would share every write. */
export const COPY: { program: string; flags: string[] } =
  process.platform === "darwin"
    ? { program: "/bin/cp", flags: ["-ac"] }
    : { program: "cp", flags: ["-a", "--reflink=auto"] };

/** Copies as `cp` does. */
export async function copyTrees(
  { mark }: Layout,
  from: string[],
  to: string,
  signal?: AbortSignal,
): Promise<void> {
  // With the mark, the next start ends a copy that outlived its conductor.
  const options = { env: { [mark]: "1" }, ...(signal && { cancelSignal: signal }) };
  await execa(COPY.program, [...COPY.flags, ...from, to], options);
}

/** Deletes a folder that commands have written to. */
export async function removeTree(folder: string): Promise<void> {
  const remove = () => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch(async () => {
    // Go's module cache, for one, is made read-only.
    await execa("chmod", ["-R", "u+rwX", folder], { reject: false });
    await remove();
  });
}
