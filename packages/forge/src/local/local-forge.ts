import { accessSync, constants } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type CheckResult, fail, ok, runCheck, warn } from "../core/diagnose.ts";
import type { Forge, Tracker } from "../core/forge.ts";
import { ForgeError } from "../core/forge-error.ts";
import { isRemote } from "../core/remote-address.ts";
import { Branches } from "./branches.ts";
import type { LocalOptions } from "./entry.ts";
import { localIssues } from "./local-issues.ts";
import { localPullRequests } from "./local-pull-requests.ts";
import { Repository } from "./repository.ts";

/** A forge made of a git repository on this machine and a folder of issue files. It has no CI. */
export function openLocalForge({ url, issues: folder, stateDir, base }: LocalOptions): Forge {
  const repository = new Repository(pathOf(url), base);
  const branches = new Branches(repository, stateDir);
  const issues = localIssues({ repository, branches, folder, stateDir });
  const defaultBranch = async () => repository.defaultBranch(await repository.tips());

  async function checkRepository(): Promise<CheckResult> {
    const branch = await defaultBranch();
    const gitFolder = (await repository.git(["rev-parse", "--absolute-git-dir"])).trim();
    try {
      accessSync(gitFolder, constants.W_OK);
    } catch {
      return fail(`${gitFolder} is read-only`, "make it writable, so that branches can be pushed");
    }
    return ok(`${repository.path}, on base branch ${branch}`);
  }

  return {
    ...issues,
    ...localPullRequests(repository, branches),
    defaultBranch,
    remote: async () => ({ url: repository.path }),
    readAccount: async () => undefined,
    readBranchRules: async () => ({ signedCommits: false, linearHistory: false }),
    checks: async () => ({ kind: "none" }),
    rerun: async () => false,
    async diagnose(label) {
      const first = await runCheck("repository", checkRepository);
      return first.status === "fail"
        ? [first]
        : [first, await runCheck("issues", () => checkIssues(issues, label))];
    },
  };
}

function pathOf(url: string): string {
  if (url.startsWith("file:")) return fileURLToPath(url);
  if (!isRemote(url)) return resolve(url);
  throw new ForgeError(
    "refused",
    'the local forge needs a folder as its "url"; name a clone, or set "forge" to the kind of server',
  );
}

async function checkIssues(issues: Tracker, label: string): Promise<CheckResult> {
  const { issues: queued, broken } = await issues.listQueued(label);
  if (broken.length === 0) return ok(`${queued.length} labelled ${label}`);
  const detail = `${queued.length} labelled ${label}, and ${broken.length} that cannot be read`;
  const mistakes = broken.slice(0, 10).map(({ message }) => message);
  return warn(detail, mistakes.join("\n"));
}
