import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { runBin } from "./bins.ts";
import { scratchFolder } from "./scratch.ts";

type Night = { folder: string; env: Record<string, string> };

/** Another machine with a night's settings and repository, and a state folder and pool file of its own. */
export function addMachine(night: Night, name: string, config: Record<string, unknown> = {}) {
  const folder = scratchFolder();
  const settings = parse(readFileSync(join(night.folder, "nightloom.yaml"), "utf8"));
  const repos = settings.repos.map((repo: { forge?: string; url: string }) =>
    repo.forge ? repo : { ...repo, url: join(night.folder, repo.url), issues: join(night.folder, "issues") },
  );
  const own = { ...settings, repos, env: { ...settings.env, MACHINE: name }, ...config };
  writeFileSync(join(folder, "nightloom.yaml"), stringify(own));
  copyFileSync(join(night.folder, "pool.txt"), join(folder, "pool.txt"));

  const env = { ...night.env, NIGHTLOOM_MACHINE: name };
  const conductor = (...args: string[]) => runBin("conductor", args, { cwd: folder, env });
  return {
    name,
    folder,
    conductor,
    /** A command's `--json` result, whatever its exit code. */
    async json(...args: string[]) {
      const { stdout, stderr } = await conductor(...args, "--json");
      if (!stdout) throw new Error(`conductor ${args.join(" ")} printed no result:\n${stderr}`);
      return JSON.parse(String(stdout));
    },
  };
}
