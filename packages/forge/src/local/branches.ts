import { join } from "node:path";
import { BRANCH_PREFIX, isOwnBranch, issueOfBranch } from "../core/branch-name.ts";
import type { Written } from "../core/keep-edits.ts";
import type { PullRequest } from "../core/pull-request.ts";
import { type Change, describeChange, isMerged } from "./detect-merge.ts";
import type { Repository, Tips } from "./repository.ts";
import { listFolder, readJson } from "./state-files.ts";

/** What is kept beside a report. Git alone knows whether a branch is merged; this outlives the branch. */
export type PullRecord = {
  title: string;
  body: string;
  draft: boolean;
  base: string;
  change: Change;
  written?: Written;
};

/** The pull requests as they stand at one moment. */
export type Snapshot = {
  tips: Tips;
  /** Our branches: those that exist, then those that only have a record. */
  names: string[];
  pull(branch: string): Promise<PullRequest | undefined>;
};

/** Reads `nightloom/…` branches as pull requests. */
export class Branches {
  readonly #repository: Repository;
  readonly #folder: string;
  /** The last answer for each branch, so that an idle poll costs one git command. */
  readonly #judged = new Map<string, { head: string; base: string; merged: boolean }>();

  constructor(repository: Repository, stateDir: string) {
    this.#repository = repository;
    this.#folder = join(stateDir, "pull-requests");
  }

  /** Where a branch's report (`.md`), record (`.json`), review or feedback lies. */
  fileOf(branch: string, ending: string): string {
    return join(this.#folder, encodeURIComponent(branch.slice(BRANCH_PREFIX.length)) + ending);
  }

  recordOf(branch: string): PullRecord | undefined {
    return readJson<PullRecord>(this.fileOf(branch, ".json"));
  }

  async snapshot(): Promise<Snapshot> {
    const tips = await this.#repository.tips();
    const recorded = listFolder(this.#folder)
      .filter((name) => name.endsWith(".json"))
      .map((name) => BRANCH_PREFIX + decodeURIComponent(name.slice(0, -".json".length)));
    const names = new Set([...[...tips.keys()].filter(isOwnBranch), ...recorded]);
    let asked: Promise<string> | undefined;
    const defaultBranch = () => (asked ??= this.#repository.defaultBranch(tips));
    return {
      tips,
      names: [...names],
      pull: async (branch) => (names.has(branch) ? this.#read(branch, tips, defaultBranch) : undefined),
    };
  }

  async #read(
    branch: string,
    tips: Tips,
    defaultBranch: () => Promise<string>,
  ): Promise<PullRequest | undefined> {
    const record = this.recordOf(branch);
    const head = tips.get(branch) ?? record?.change.head;
    if (head === undefined) return undefined;
    const base = record && tips.has(record.base) ? record.base : await defaultBranch();
    const merged = await this.#isMerged(branch, head, tips.get(base) as string, record);
    const issue = issueOfBranch(branch);
    const unmerged = tips.has(branch) ? "open" : "closed";
    const { title = branch, body = "", draft = false } = record ?? {};
    const url = this.fileOf(branch, ".md");
    return {
      number: issue ?? 0,
      issue,
      url,
      state: merged ? "merged" : unmerged,
      draft,
      title,
      body,
      branch,
      head,
      base,
    };
  }

  async #isMerged(branch: string, head: string, base: string, record?: PullRecord): Promise<boolean> {
    const earlier = this.#judged.get(branch);
    if (earlier?.head === head && earlier.base === base) return earlier.merged;
    const change =
      record?.change.head === head ? record.change : await describeChange(this.#repository, head, base);
    const merged = await isMerged(this.#repository, change, base);
    this.#judged.set(branch, { head, base, merged });
    return merged;
  }
}
