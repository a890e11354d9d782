import type { Run } from "@nightloom/runs";
import { changesToChecks } from "@nightloom/worker";
import type { LocalMirror } from "../lease.ts";
import type { Repo } from "../site.ts";

/** The changed files that alter what a run's checks run, each as `PATH: why`. */
export async function findChangesToChecks(
  { repo, mirror, run }: { repo: Repo; mirror: LocalMirror; run: Run },
  { base, head }: { base: string; head: string },
): Promise<string[]> {
  const { setup, checks, quality } = repo.settings;
  const ofChain = run.task.chain.steps.flatMap((step) => ("commands" in step && step.commands) || []);
  const found = await changesToChecks({
    commands: [...setup, ...checks, ...quality, ...ofChain],
    changes: await mirror.changes(base, head),
    before: (path) => mirror.readFile(base, path),
    after: (path) => mirror.readFile(head, path),
  });
  return found.map(({ path, detail }) => `${path}: ${detail}`);
}
