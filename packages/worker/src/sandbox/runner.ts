import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@nightloom/git";
import { type Layout, layoutOf } from "../copy/layout.ts";
import { type Exit, supervise, type Watch } from "../process/supervise.ts";
import { chooseSandbox } from "./choose.ts";
import { allowedEnv, pick } from "./environment.ts";
import { makeHome } from "./home.ts";
import { explainLimit, limitsOf } from "./limits.ts";
import { readBaseRegistries, readOwnRegistries } from "./network/own-registries.ts";
import { type SandboxOptions, userMounts } from "./options.ts";
import type { Mount } from "./plan-mounts.ts";
import { createSandbox, type Needs } from "./sandbox.ts";

type Program = Needs & { argv: string[]; env?: Record<string, string> };

/** How a program ended, and a way to ask whether the sandbox is to blame for what it printed. */
export type Ran = { exit: Exit; explain(output: string): string[] };

/** Starts programs for one working copy, with its environment and in its sandbox. */
export type Runner = {
  sandboxed: boolean;
  /** The path at which commands see the files. */
  shownPath: string;
  env: Record<string, string>;
  secrets: string[];
  run(program: Program, watch: Watch): Promise<Ran>;
  /** With the conductor's own environment and no sandbox. What it starts is left running. */
  runOnHost(argv: string[], cwd: string, watch: Watch): Promise<Ran>;
};

type RunnerOptions = {
  mirror: { folder: string; readFile(commit: string, path: string): Promise<string | undefined> };
  base?: string | undefined;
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
  const { hostEnv, mirror, base, passEnv = [] } = options;
  const choice = await chooseSandbox(options.sandbox, hostEnv);
  if (choice.kind === "absent") warn(`This run has no sandbox, because ${choice.reason}: ${choice.remedy}.`);
  for (const name of passEnv) {
    if (hostEnv[name] === undefined) warn(`passEnv names ${name}, which is not set.`);
  }

  const { untouched } = layout;
  if (!existsSync(layout.home)) writeFileSync(untouched, "");
  const registries = readOwnRegistries(hostEnv, options.env ?? {}, warn);
  if (base) registries.hosts.push(...(await readBaseRegistries((path) => mirror.readFile(base, path), warn)));
  makeHome(layout.home, {
    usersHome: hostEnv.HOME,
    mounts: userMounts(options.sandbox).map(({ path }) => path),
    files: registries.files,
  });

  const own: Mount[] = [
    { path: layout.work, access: "write" },
    { path: layout.home, access: "write" },
    { path: join(mirror.folder, "objects"), access: "read" },
  ];
  const host = { ...hostEnv, PATH: options.env?.PATH ?? hostEnv.PATH };
  const backend = choice.kind === "works" ? choice.backend : undefined;
  const isRemapped = backend?.canRemap && existsSync(layout.shownAs);
  const shown = isRemapped ? layoutOf(readFileSync(layout.shownAs, "utf8")) : layout;
  const parts = isRemapped ? (["work", "home"] as const) : [];
  const remapped = parts.map((part) => ({ source: layout[part], path: shown[part] }));
  const sandbox =
    backend &&
    (await createSandbox(backend, options.sandbox, host, {
      folder: layout.folder,
      own,
      remapped,
      registries,
    }));
  const passed = pick(hostEnv, passEnv);
  const env = { ...allowedEnv(hostEnv, shown.home), ...passed, ...options.env };
  const limits = limitsOf(options.sandbox);

  async function run(program: Program, watch: Watch): Promise<Ran> {
    if (!program.trusted) rmSync(untouched, { force: true });
    const launch = { argv: program.argv, cwd: shown.work, env: { ...env, ...program.env } };
    const confined = await sandbox?.confine(launch, { ...program, trusted: existsSync(untouched) });
    const children = backend?.endsChildren ? "contained" : "sweep";
    const running = supervise(confined?.launch ?? launch, { ...watch, limits }, layout.mark, children);
    const exit = await running.finally(confined?.close);

    const limit = exit.kind === "exited" && exit.passedLimit && explainLimit(exit.passedLimit, limits);
    const facts = [limit, confined?.refusal()].filter((fact) => typeof fact === "string");
    for (const fact of facts) warn(fact);
    return { exit, explain: (output) => [...(confined?.explain(output) ?? []), ...facts] };
  }

  return {
    sandboxed: sandbox !== undefined,
    shownPath: shown.work,
    env,
    secrets: [...(options.secrets ?? []), ...Object.values(passed)],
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
