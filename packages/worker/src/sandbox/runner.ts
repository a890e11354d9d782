import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Env } from "@nightloom/git";
import type { Layout } from "../copy/layout.ts";
import { DEFAULT_AUTHOR } from "../git/history.ts";
import { isWithin } from "../process/paths.ts";
import { type Exit, supervise, type Watch } from "../process/supervise.ts";
import { allowedEnv, pick } from "./environment.ts";
import type { Mount } from "./plan-mounts.ts";
import { chooseSandbox, createSandbox, type Needs, type SandboxOptions, userMounts } from "./sandbox.ts";

type Program = Needs & { argv: string[]; env?: Record<string, string> };

/** How a program ended, and a way to ask whether the sandbox is to blame for what it printed. */
export type Ran = { exit: Exit; explain(output: string): string[] };

/** Starts programs for one working copy, with its environment and in its sandbox. */
export type Runner = {
  sandboxed: boolean;
  env: Record<string, string>;
  secrets: string[];
  run(program: Program, watch: Watch): Promise<Ran>;
  /** With the conductor's own environment and no sandbox. What it starts is left running. */
  runOnHost(argv: string[], cwd: string, watch: Watch): Promise<Ran>;
};

type RunnerOptions = {
  mirror: { folder: string };
  sandbox: SandboxOptions;
  hostEnv: Env;
  env?: Record<string, string> | undefined;
  passEnv?: string[] | undefined;
  secrets?: string[] | undefined;
};

export async function openRunner(
  layout: Layout,
  options: RunnerOptions,
  warn: (message: string) => void,
): Promise<Runner> {
  const { hostEnv, passEnv = [] } = options;
  const choice = await chooseSandbox(options.sandbox, hostEnv);
  if (choice.kind === "absent") warn(`This run has no sandbox, because ${choice.reason}: ${choice.remedy}.`);
  for (const name of passEnv)
    if (hostEnv[name] === undefined) warn(`passEnv names ${name}, which is not set.`);
  makeHome(layout.home, hostEnv.HOME, userMounts(options.sandbox));

  const own: Mount[] = [
    { path: layout.work, access: "write" },
    { path: layout.home, access: "write" },
    { path: join(options.mirror.folder, "objects"), access: "read" },
  ];
  const host = { ...hostEnv, PATH: options.env?.PATH ?? hostEnv.PATH };
  const sandbox =
    choice.kind === "works"
      ? createSandbox(choice.program, options.sandbox, host, { folder: layout.folder, own })
      : undefined;
  const passed = pick(hostEnv, passEnv);
  const env = {
    ...allowedEnv(hostEnv, layout.home),
    ...(sandbox && { TMPDIR: "/tmp" }),
    ...passed,
    ...options.env,
  };
  const secrets = [...(options.secrets ?? []), ...Object.values(passed)];

  async function run(program: Program, watch: Watch): Promise<Ran> {
    const launch = { argv: program.argv, cwd: layout.work, env: { ...env, ...program.env } };
    if (!sandbox) return { exit: await supervise(launch, watch, layout.mark, "sweep"), explain: () => [] };
    const confined = await sandbox.confine(launch, program);
    const exit = await supervise(confined.launch, watch, layout.mark, "contained").finally(confined.close);
    return { exit, explain: confined.explain };
  }

  return {
    sandboxed: sandbox !== undefined,
    env,
    secrets,
    run,
    async runOnHost(argv, cwd, watch) {
      const all = {
        ...pick(hostEnv, Object.keys(hostEnv)),
        ...options.env,
        NIGHTLOOM_WORKING_COPY: layout.work,
      };
      const exit = await supervise({ argv, cwd, env: all }, watch, "NIGHTLOOM_HOST", "keep");
      return { exit, explain: () => [] };
    },
  };
}

/** Makes the scratch home, once: later its contents are the commands' own, and not safe to write through. */
function makeHome(home: string, usersHome: string | undefined, mounts: Mount[]): void {
  if (existsSync(home)) return;
  const draft = `${home}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft);
  writeFileSync(
    join(draft, ".gitconfig"),
    `[user]\n\tname = ${DEFAULT_AUTHOR.name}\n\temail = ${DEFAULT_AUTHOR.email}\n`,
  );
  // A mounted ~/.npmrc is of use only where npm looks for it.
  for (const path of mounts.map((mount) => mount.path).sort()) {
    if (!usersHome || !isWithin(path, usersHome)) continue;
    const link = join(draft, relative(usersHome, path));
    if (existsSync(link)) continue;
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(path, link);
  }
  renameSync(draft, home);
}
