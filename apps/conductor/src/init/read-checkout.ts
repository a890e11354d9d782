import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "@nightloom/cli";
import { execa } from "execa";
import type { Project } from "./commands.ts";

/** The repository that the current folder is in. */
export type Checkout = Project & {
  top: string;
  /** Without any user name or password. */
  origin: string | undefined;
  hasCommit: boolean;
};

const WORKFLOWS = [".github/workflows", ".gitea/workflows", ".forgejo/workflows", ".circleci"];
const AUTOMATION = [".gitlab-ci.yml", ".pre-commit-config.yaml", "Makefile"];

const git = (...args: string[]) => execa("git", args, { reject: false, env: { LC_ALL: "C" } });

export async function readCheckout(): Promise<Checkout> {
  const { stdout: top, stderr, failed, code } = await git("rev-parse", "--show-toplevel");
  if (code === "ENOENT") throw new UsageError("git is not on PATH. Install git 2.38 or later.");
  if (/not a git repository/.test(stderr))
    throw new UsageError('This folder is not in a git repository. Go to one, or make one with "git init".');
  if (failed) throw new UsageError(`git cannot use this folder: ${stderr.replace(/^fatal: /, "")}`);

  const [origin, head, listed] = await Promise.all([
    git("config", "remote.origin.url"),
    git("rev-parse", "--verify", "HEAD"),
    git("-C", top, "ls-files", "-z", "--cached", "--others", "--exclude-standard", ":(glob)*", ...WORKFLOWS),
  ]);
  const names = listed.stdout.split("\0");
  // What git ignores is left out, since a run's fresh clone would lack it.
  const read = (name: string): string | undefined => {
    const file = join(top, name);
    const isThere = names.includes(name) && statSync(file, { throwIfNoEntry: false })?.isFile();
    return isThere ? new TextDecoder().decode(readFileSync(file)) : undefined;
  };
  return {
    top,
    origin: origin.stdout.replace(/^(https?:\/\/)[^/]*@/, "$1") || undefined,
    hasCommit: !head.failed,
    read,
    automation: [...names.filter((name) => name.includes("/")), ...AUTOMATION].map(read).join("\n"),
  };
}
