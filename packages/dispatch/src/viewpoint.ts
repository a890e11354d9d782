import { type Run, type RunView, type Viewpoint, view } from "@nightloom/runs";
import type { Site } from "./site.ts";

/**
 * A run as the conductor that has it shows it to others: on the forge, in a notification and in its own output.
 * `flags` name a file of this machine, so they are not for the forge.
 */
export function viewAsConductor(
  { repos }: Pick<Site, "repos">,
  run: Run,
  known?: Partial<Viewpoint>,
): RunView {
  const conductor = run.status.kind === "running" ? run.status.conductor : "this";
  return view(run, { alive: new Set([conductor]), repos: repos.map(({ name }) => name), ...known });
}
