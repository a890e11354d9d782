// Does on the base all that a run does around its agent, so that a broken command is found before the night.

import { basename, dirname } from "node:path";
import { type Diagnosis, shortCommit } from "@nightloom/format";
import type { CheckRun } from "@nightloom/proof";
import {
  type CommandResult,
  type Mirror,
  openWorkingCopy,
  runReported,
  type WorkingCopy,
} from "@nightloom/worker";
import type { Limits, Machine, Repo, RepoSettings } from "../site.ts";
import { sharedCommands } from "../workspace/host-commands.ts";
import { hasServicesUp } from "../workspace/services.ts";
import { type CommandKey, diagnoseCommand } from "./diagnose-command.ts";
import { diagnoseDelivery } from "./diagnose-delivery.ts";

type Trial = Pick<Machine, "env" | "hostFolder" | "secrets" | "stateDir"> & {
  repo: string;
  limits: Limits;
  /** A mirror that no conductor uses. */
  mirror: Mirror;
  forge: Repo["forge"];
  branch: string;
  /** For the working copy, which is removed afterwards. */
  folder: string;
  settings: RepoSettings;
  signal: AbortSignal;
  onCommand(command: string): void;
};

/** Fetches the base, and runs a repository's own commands on it as a run would. It starts no agent. */
export async function diagnoseBase(trial: Trial): Promise<Diagnosis[]> {
  const { mirror, branch, folder, settings, secrets } = trial;
  await mirror.fetch();
  const commit = await mirror.resolve(`refs/heads/${branch}`);
  if (!commit) {
    const remedy = "Commit something there, or set base.";
    return [{ name: "base", status: "fail", detail: `the branch "${branch}" has no commit`, remedy }];
  }

  const { sandbox, passEnv } = settings;
  const env = { NIGHTLOOM_RUN: basename(dirname(folder)), NIGHTLOOM_ISSUE: "0", ...settings.env };
  const copy = await openWorkingCopy({
    folder,
    mirror,
    commit,
    base: commit,
    sandbox,
    hostEnv: trial.env,
    env,
    passEnv,
    secrets,
  });
  try {
    const found = await runCommands(trial, copy);
    return [
      { name: "base", status: "ok", detail: `fetched ${branch} at ${shortCommit(commit)}` },
      await diagnoseDelivery(trial, { ref: branch, commit }),
      ...copy.warnings.map((detail): Diagnosis => ({ name: "working copy", status: "warn", detail })),
      ...found,
    ];
  } finally {
    await copy.remove();
  }
}

async function runCommands(trial: Trial, copy: WorkingCopy): Promise<Diagnosis[]> {
  const { settings, signal, hostFolder: cwd } = trial;
  const timeoutMs = trial.limits.runMinutes * 60_000;
  const found: Diagnosis[] = [];
  const shared = sharedCommands(settings, cwd);

  async function passes(
    key: CommandKey,
    run: (command: string) => Promise<CommandResult | CheckRun | undefined>,
  ): Promise<boolean> {
    for (const command of settings[key]) {
      if (key !== "after") signal.throwIfAborted();
      const isOnHost = key === "before" || key === "after";
      if (isOnHost && shared.has(command) && hasServicesUp(trial.stateDir, trial.repo)) {
        found.push({
          name: key,
          status: "ok",
          detail: `"${command}" was not run: a run is using the services`,
        });
        continue;
      }
      trial.onCommand(command);
      const result = await run(command);
      if (result) found.push(diagnoseCommand(key, result));
      if (result?.passed === false && (key === "before" || key === "setup")) return false;
    }
    return true;
  }

  try {
    const isReady =
      (await passes("before", (command) => copy.runOnHost(command, { signal, timeoutMs, cwd }))) &&
      (await passes("setup", (command) => copy.setup(command, { signal, timeoutMs })));
    const warn = (detail: string) => found.push({ name: "test report", status: "warn", detail });
    const options = { signal, timeoutMs, testReport: settings.testReport, warn };
    for (const key of isReady ? (["checks", "quality"] as const) : [])
      await passes(key, (command) => runReported(copy, command, options));

    if (settings.checks.length === 0) {
      const detail = "there are none, so no change is tested";
      found.push({ name: "checks", status: "warn", detail, remedy: "List your test command under checks." });
    } else if (!isReady) {
      found.push({ name: "checks", status: "warn", detail: "not tried, because of the failure above" });
    }
  } finally {
    await passes("after", (command) => copy.runOnHost(command, { timeoutMs, cwd }));
  }
  return found;
}
