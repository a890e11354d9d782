import { type Run, type RunView, view } from "@nightloom/runs";
import type { Site } from "./site.ts";

/** A run as the conductor that has it shows it to others: on the forge, in a notification and in its own output. */
export function viewAsConductor({ repos }: Pick<Site, "repos">, run: Run): RunView {
  const conductor = run.status.kind === "running" ? run.status.conductor : "this";
  return view(run, { alive: new Set([conductor]), severalRepos: repos.length > 1 });
}
