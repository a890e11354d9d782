import { lastMessages, runTurn } from "./agents/run-turn.ts";
import { namesSetAside, putBack } from "./agents/set-aside.ts";
import { mendLockFiles } from "./checks/lock-files.ts";
import { runSetup } from "./checks/setup.ts";
import { openShell } from "./checks/shell.ts";
import { openFiles } from "./copy/files.ts";
import { claimFolder, removeFolder } from "./copy/folder.ts";
import { Ledger } from "./copy/ledger.ts";
import { lockCommand } from "./copy/manifests.ts";
import { disownSubmoduleEdits, syncSubmodules } from "./copy/submodules.ts";
import { redactor } from "./process/output.ts";
import { openRunner } from "./sandbox/runner.ts";
import type { WorkingCopy, WorkingCopyOptions } from "./types.ts";

const CONFLICT_MARKER = /^(<{7}|>{7}) [0-9a-f]{40}/m;

/** Makes a working copy, or takes one up again where it was left, however that came about. */
export async function openWorkingCopy(options: WorkingCopyOptions): Promise<WorkingCopy> {
  const { mirror, commit, base = commit, hostEnv: host } = options;
  const layout = await claimFolder(options.folder);
  putBack(layout);
  const warnings: string[] = [];
  const warn = (message: string): void => {
    if (!warnings.includes(message)) warnings.push(message);
  };
  const runner = await openRunner(layout, options, warn);
  const shell = openShell(runner, warn);
  const files = openFiles(layout, mirror.folder, host, warn);
  const ledger = await Ledger.open(layout, mirror, files, commit);
  const submodules = { layout, ledger, mirror, base, host, warn };
  await syncSubmodules(submodules);

  async function capture(): Promise<string> {
    if (ledger.record.holder === "agent") await ledger.settle();
    return ledger.record.head;
  }

  return {
    path: layout.work,
    sandboxed: runner.sandboxed,
    warnings,
    capture,
    touchedFiles: async () => (namesSetAside(layout).length > 0 ? [] : ledger.touched()),
    lastMessages: async () => lastMessages(layout),
    redact: redactor(runner.secrets),
    runOnHost: shell.runOnHost,
    remove: () => removeFolder(layout.folder),

    async setup(command, limits) {
      await capture();
      return runSetup({ ledger, mirror, shell, base: options.base }, command, limits);
    },

    mendLockFiles: (paths, limits) => mendLockFiles({ ledger, shell }, paths, limits),

    async runCheck(command, limits) {
      await ledger.handTo("checks");
      return shell.run(command, limits);
    },

    async runAgent(turn) {
      await ledger.handTo("agent");
      const outcome = await runTurn(turn, { layout, runner, host, cache: options.cache, warn });
      await disownSubmoduleEdits(submodules, (script) => shell.run(script, { timeoutMs: 60_000 }));
      return outcome;
    },

    async reset(target) {
      await ledger.reset(target);
      await syncSubmodules(submodules);
    },

    async startMerge(theirs, ownCommands) {
      await ledger.settle();
      const { head, trees, merge: started } = ledger.record;
      if (started?.commit === theirs) return { conflicts: started.conflicts, lockFiles: started.lockFiles };
      const merge = await mirror.tryMerge(head, theirs);
      const inConflict = merge.kind === "conflicts" ? merge.files : [];
      const lockFiles = inConflict.filter((path) => lockCommand(path, ownCommands));
      const conflicts = inConflict.filter((path) => !lockFiles.includes(path));
      const tree = await files.overlay(merge.tree, theirs, lockFiles);
      const merged = await mirror.commit({ treeOf: tree, parents: [head, theirs], message: "Merge" });
      await ledger.move(merged, tree, {
        trees: [...trees, tree],
        merge: { commit: theirs, conflicts, lockFiles },
      });
      await syncSubmodules({ ...submodules, base: theirs });
      return { conflicts, lockFiles };
    },

    async unresolvedConflicts() {
      const head = await capture();
      const unresolved: string[] = [];
      for (const path of ledger.record.merge?.conflicts ?? []) {
        if (CONFLICT_MARKER.test((await mirror.readFile(head, path)) ?? "")) unresolved.push(path);
      }
      return unresolved;
    },
  };
}
