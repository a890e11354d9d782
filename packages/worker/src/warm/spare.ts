// Copying many small files can take half as long as installing them. So the next run's copy is made ahead of time.
import type { ChildProcess } from "node:child_process";
import { existsSync, globSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { COPY, removeTree } from "../copy/folder.ts";
import { layoutOf } from "../copy/layout.ts";
import { partsOf, whileUsing } from "./store.ts";

/** The file of a spare that is written last. */
export const STAMP = "copied";

type Order = { isClaimed: boolean; wait(): Promise<unknown> };

/** By warm copy, the spare that is being made. */
const orders = new Map<string, Order>();

/** What a run needs of a warm copy. */
export function keptFiles(entry: string): string[] {
  const { work, home, index, untouched } = layoutOf(partsOf(entry).kept);
  return [work, home, index, untouched];
}

/** Puts the spare in the place of an empty folder. Says whether there was one. */
export async function takeSpare(entry: string, folder: string): Promise<boolean> {
  const { spare } = partsOf(entry);
  const order = orders.get(entry);
  if (order?.isClaimed) return false;
  if (order) {
    order.isClaimed = true;
    await order.wait();
  }
  if (!existsSync(spare)) return false;
  renameSync(spare, folder);
  return true;
}

/** Starts to make a spare, unless there is one. A conductor that is done does not wait for it. */
export function orderSpare(entry: string): void {
  const { spare } = partsOf(entry);
  if (orders.has(entry) || existsSync(spare)) return;
  const unfinished = globSync("spare-*", { cwd: entry }).map((name) => join(entry, name));
  const draft = layoutOf(mkdtempSync(`${spare}-`));
  let child: ChildProcess | undefined;

  async function copy(...paths: string[]): Promise<void> {
    const copying = execa(COPY.program, [...COPY.flags, ...paths], { stdio: "ignore" });
    child = copying.nodeChildProcess;
    if (!orders.get(entry)?.isClaimed) child.unref();
    await copying;
  }
  const made = whileUsing(entry, async () => {
    try {
      await Promise.all([copy(...keptFiles(entry), draft.folder), ...unfinished.map(removeTree)]);
      await copy(draft.home, draft.agentHome);
      writeFileSync(join(draft.folder, STAMP), "");
      renameSync(draft.folder, spare);
    } finally {
      await removeTree(draft.folder);
    }
  });
  // After a failure the next run copies for itself, and reports what it meets.
  const ended = Promise.allSettled([made]).then(() => orders.delete(entry));
  orders.set(entry, {
    isClaimed: false,
    wait() {
      child?.ref();
      return ended;
    },
  });
}
