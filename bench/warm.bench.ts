// How soon the agent starts from a warm copy, against a run that does its own setup, on two real projects.
// WARM_CLONES names a folder or URL that holds the repositories by name, in place of GitHub.
// WARM_WHEELS names a folder of wheels, in place of PyPI. WARM_SANDBOX=off measures with no sandbox.
import { existsSync, globSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createNight, git } from "@nightloom/testkit";
import { readTraceFile } from "@nightloom/tracer";
import { drain, megabytes } from "./conductor/nights.ts";
import { figure, target } from "./report.ts";

const { WARM_CLONES, WARM_WHEELS, WARM_SANDBOX = "auto" } = process.env;

/** Each check passes only if the tools that setup installed see this run's own change. */
const PROJECTS = [
  {
    name: "ufo",
    url: "https://github.com/unjs/ufo",
    commit: "11308c0bb5cb4a4bc3bfcbdc5c03177b097423e6",
    setup: "pnpm install --frozen-lockfile",
    agent: `echo 'import { test } from "vitest"; test("new", () => {});' > test/new.test.ts`,
    check: "pnpm exec vitest run test/new.test.ts",
  },
  {
    name: "flask",
    url: "https://github.com/pallets/flask",
    commit: "2ac89889f4cc330eabd50f295dcef02828522c69",
    setup: "python3 -m venv .venv && .venv/bin/pip install -e . pytest python-dotenv",
    agent:
      "echo 'NEW = 1' >> src/flask/__init__.py; echo 'def test_new(): from flask import NEW' > tests/test_new.py",
    check: ".venv/bin/pytest -q tests/test_new.py",
  },
];

/** Spares a download of the pnpm that the project names, which would make a cold start slower still. */
const OWN_PNPM = { pnpm_config_pm_on_fail: "ignore", pnpm_config_strict_dep_builds: "false" };

/** What a package manager needs of this machine's environment to reach its registry. */
const REACH = /CERT|_CA_|_proxy$|^npm_config_registry$|^PIP_INDEX_URL$/i;
const reach = Object.entries(process.env).filter(([name]) => REACH.test(name));

async function measure({ name, url, commit, setup, agent, check }: (typeof PROJECTS)[number]): Promise<void> {
  const wheels = WARM_WHEELS ? { PIP_NO_INDEX: "1", PIP_FIND_LINKS: WARM_WHEELS } : {};
  const repo = { url: "project.git", base: "measured", setup, checks: [check] };
  await using night = await createNight({
    issues: {},
    // A real agent works for minutes, in which the next run's spare is made.
    agent: `touch "$SHARED/started"; ${agent}; until [ -e "$SHARED/done" ]; do sleep 0.1; done`,
    repo: { ...repo, env: { ...OWN_PNPM, ...wheels }, mounts: WARM_WHEELS ? [WARM_WHEELS] : [] },
    config: { sandbox: WARM_SANDBOX },
    env: Object.fromEntries(reach.map(([key, value = ""]) => [key, value])),
  });
  process.on("exit", () => rmSync(night.folder, { recursive: true, force: true }));
  git(night.folder, "clone", "--quiet", "--bare", WARM_CLONES ? `${WARM_CLONES}/${name}` : url, repo.url);
  git(join(night.folder, repo.url), "branch", repo.base, commit);

  async function secondsToAgent(issue: number, warm: boolean): Promise<number> {
    night.configure({ repo: { warm } });
    night.fileIssue(issue);
    const [started, done] = [join(night.shared, "started"), join(night.shared, "done")];
    for (const file of [started, done]) rmSync(file, { force: true });
    const watch = setInterval(() => {
      const isCopying = globSync("warm/*/spare-*", { cwd: night.stateDir }).length > 0;
      if (existsSync(started) && !isCopying) writeFileSync(done, "");
    }, 200);
    await drain(night, 1).finally(() => clearInterval(watch));
    const traces = readTraceFile(join(night.stateDir, "trace.db"));
    const admitted = (await traces.records({ types: ["run-start"] })).at(-1)?.at ?? Number.NaN;
    return (statSync(started).mtimeMs - admitted) / 1000;
  }

  const first = await secondsToAgent(1, true);
  const cold = await secondsToAgent(2, false);
  const warm = await secondsToAgent(3, true);
  for (const spare of globSync("warm/*/spare*", { cwd: night.stateDir }))
    rmSync(join(night.stateDir, spare), { recursive: true });
  const disk = await megabytes(join(night.stateDir, "warm"));
  const unready = await secondsToAgent(4, true);
  const times = `cold ${cold.toFixed(1)} s, warm ${warm.toFixed(1)} s, the base's first run ${first.toFixed(1)} s`;
  figure(`${name}, from admission to the agent's start`, times);
  figure("  disk for the warm copy, and as much for its spare", disk);
  figure("  warm over cold, when no spare is ready", (unready / cold).toFixed(2));
  target("  warm over cold", warm / cold, { atMost: 0.2 });
}

for (const project of PROJECTS) await measure(project);
