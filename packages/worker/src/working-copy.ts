import { existsSync, rmSync } from "node:fs";
import { GitError } from "@nightloom/git";
import { lastMessages, runTurn } from "./agents/run-turn.ts";
import { namesSetAside, putBack } from "./agents/set-aside.ts";
import { mendLockFiles } from "./checks/lock-files.ts";
import { runSetup } from "./checks/setup.ts";
import { openShell } from "./checks/shell.ts";
import { restoreHome, withAgentHome } from "./copy/agent-home.ts";
import { findUnresolved, startMerge } from "./copy/conflicts.ts";
import { CopyState } from "./copy/copy-state.ts";
import { claimFolder, removeFolder } from "./copy/folder.ts";
import { syncSubmodules } from "./copy/submodules.ts";
import { removeInside } from "./copy/uncommitted.ts";
import { redactor } from "./process/output.ts";
import { openRunner } from "./sandbox/runner.ts";
import type { WorkingCopy, WorkingCopyOptions } from "./types.ts";

// The caller looks again soon, and has other runs to see to.
const GLANCE_TIMEOUT_MS = 5000;

/** Makes a working copy, or takes one up again where it was left, however that came about. */
export async function openWorkingCopy(options: WorkingCopyOptions): Promise<WorkingCopy> {
  const { mirror, commit, base = commit, hostEnv: host, signal, testReport = [] } = options;
  const layout = await claimFolder(options.folder);
  putBack(layout);
  restoreHome(layout);
  const warnings: string[] = [];
  const warn = (message: string): void => {
    if (!warnings.includes(message)) warnings.push(message);
  };
  const runner = await openRunner(layout, options, warn);
  const shell = openShell(runner, warn);
  const runScript = (script: string) => shell.run(script, { timeoutMs: 60_000 });
  const parts = { layout, mirror, base, host, signal, runScript, warn, testReport };
  const state = await CopyState.open(parts, commit);
  await syncSubmodules(state, parts);

  let isTooSlowToWatch = false;
  async function touchedFiles(): Promise<string[]> {
    if (isTooSlowToWatch || namesSetAside(layout).length > 0) return [];
    return state.touched(GLANCE_TIMEOUT_MS).catch((error: unknown) => {
      if (!(error instanceof GitError) || !["timeout", "aborted"].includes(error.kind)) throw error;
      isTooSlowToWatch = true;
      warn(
        "git was too slow to list the agent's files while it worked, so other runs did not keep clear of them.",
      );
      return [];
    });
  }

  async function capture(): Promise<string> {
    if (state.record.holder === "agent") await state.settle();
    return state.record.head;
  }

  /** The sandbox has been turned off, so the paths that `setup` recorded lead nowhere now. */
  function forgetWarmStart(): void {
    state.save({ setups: {} });
    removeInside(layout, state.record.prepared.installed);
    rmSync(layout.shownAs);
  }

  return {
    path: layout.work,
    shownPath: runner.shownPath,
    sandboxed: runner.sandboxed,
    warnings,
    capture,
    settle: () => state.settle(),
    touchedFiles,
    lastMessages: async () => lastMessages(layout),
    redact: redactor(runner.secrets),
    leftOut: () => ({ ignored: state.record.ignored, submodules: state.record.editedSubmodules }),
    remove: () => removeFolder(layout.folder),

    runOnHost(command, limits) {
      if (state.record.holder === "nobody" && existsSync(layout.record)) state.save({ holder: "host" });
      return shell.runOnHost(command, limits);
    },

    async setup(command, limits) {
      await capture();
      if (runner.shownPath === layout.work && existsSync(layout.shownAs)) forgetWarmStart();
      return runSetup({ state, mirror, shell, base: options.base }, command, limits);
    },

    mendLockFiles: (paths, limits) => mendLockFiles({ state, shell }, paths, limits),

    async runCheck(command, limits) {
      await state.handTo("checks");
      return shell.run(command, limits);
    },

    async runAgent(turn) {
      await state.handTo("agent");
      return withAgentHome(layout, () => runTurn(turn, { layout, runner, host, cache: options.cache, warn }));
    },

    async reset(target) {
      await state.reset(target);
      await syncSubmodules(state, parts);
    },

    async startMerge(incoming) {
      const started = await startMerge({ state, mirror }, incoming);
      await syncSubmodules(state, { ...parts, base: incoming.commit });
      return started;
    },

    async unresolvedConflicts(kept = []) {
      await capture();
      return findUnresolved({ state, mirror }, kept);
    },
  };
}
