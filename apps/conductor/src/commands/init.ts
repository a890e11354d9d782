import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { UsageError, warn } from "@nightloom/cli";
import { QUEUE_LABEL } from "@nightloom/dispatch";
import { firstPool } from "@nightloom/refresher";
import { execa } from "execa";
import { ask } from "../init/ask.ts";
import { type Answers, firstConfig } from "../init/first-config.ts";
import { guessCommands } from "../init/guess-commands.ts";
import type { Globals } from "../open-site.ts";

export async function init(options: Globals & { yes?: boolean }): Promise<void> {
  const file = resolve(options.config ?? "nightloom.yaml");
  const folder = dirname(file);
  const shown = (path: string): string => relative(".", path);
  if (existsSync(file))
    throw new UsageError(
      `${shown(file)} exists already, and init never overwrites. Edit it, or move it away first.`,
    );

  const guessed = await guess(folder);
  const answers = !options.yes && process.stdin.isTTY && process.stderr.isTTY ? await ask(guessed) : guessed;
  const poolFile = join(folder, "pool.txt");
  const pool = existsSync(poolFile) ? undefined : firstPool(process.env);

  mkdirSync(answers.place.tokenEnv ? folder : join(folder, "issues"), { recursive: true });
  writeFileSync(file, firstConfig(answers, pool), { flag: "wx" });
  if (pool) writeFileSync(poolFile, pool.text, { flag: "wx" });

  if (pool?.providers.length === 0) {
    warn(
      `No provider's key is set, so pool.txt has no model. Set one of ${pool.keyVariables.join(", ")}, then run "pool refresh".`,
    );
  }
  if (!answers.checks) warn(`No test command was found. Add yours under checks in ${shown(file)}.`);
  const models = pool?.providers.length ? ` with models from ${pool.providers.join(", ")}` : "";
  console.log(
    `Wrote ${shown(file)}${pool ? `, and ${shown(poolFile)}${models}` : `, and kept your ${shown(poolFile)}`}.\n`,
  );
  const example = `Write an issue, such as ${shown(join(folder, "issues/1-first.md"))}:\n\n---\ntitle: Fix the rounding of totals\nlabels: [${QUEUE_LABEL}]\n---\nWhat is wrong, and what should happen.\n`;
  console.log(answers.place.tokenEnv ? `Give an issue on GitHub the label ${QUEUE_LABEL}.` : example);
  console.log('Then run "conductor doctor", "conductor plan" and "conductor run --drain".');
}

async function guess(configFolder: string): Promise<Answers> {
  const git = async (...args: string[]): Promise<string | undefined> => {
    const { failed, stdout } = await execa("git", args, { reject: false });
    return failed ? undefined : stdout;
  };
  const top = await git("rev-parse", "--show-toplevel");
  if (!top)
    throw new UsageError('This folder is not in a git repository. Go to one, or make one with "git init".');
  if (!(await git("rev-parse", "--verify", "HEAD")))
    warn("This repository has no commit yet. Make one before the first run.");

  const origin = (await git("config", "remote.origin.url"))?.replace(/^(https?:\/\/)[^/]*@/, "$1");
  const tokenEnv = ["GITHUB_TOKEN", "GH_TOKEN"].find((name) => process.env[name]);
  const onGitHub = origin && tokenEnv && /[/@]github\.com[/:]/.test(origin);
  return {
    name:
      basename(top)
        .replace(/[^\p{L}\p{N}_.-]+/gu, "-")
        .replace(/^[.-]+/, "") || "repo",
    place: onGitHub ? { url: origin, tokenEnv } : { url: relative(configFolder, top) || "." },
    dailySpend: 25,
    ...guessCommands((name) =>
      existsSync(join(top, name)) ? readFileSync(join(top, name), "utf8") : undefined,
    ),
  };
}
