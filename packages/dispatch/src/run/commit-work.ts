import { defuse } from "@nightloom/forge";
import type { Run } from "@nightloom/store";
import type { Mirror } from "@nightloom/worker";
import { placesOf } from "../places.ts";
import type { Repo, Site } from "../site.ts";
import { titleOf } from "../text/pull-request.ts";
import type { Change } from "./outcome.ts";

type Parts = { site: Site; repo: Repo; mirror: Mirror; run: Run };

/**
 * Makes the commit that will be pushed from a working copy's capture, so that every check and verdict is about
 * the very commit that the branch gets. `onto` gives a merge's parents and base.
 */
export async function commitWork(
  { site, repo, mirror, run }: Parts,
  tree: string,
  onto?: { parents: string[]; base: NonNullable<Run["base"]>; message?: string | undefined },
): Promise<Change> {
  const { parents, base } = onto ?? run;
  if (!base || !run.head) return {};
  if (!onto && (await mirror.changes(run.head, tree)).length === 0) return {};

  const { author, signOff } = repo.settings.commit;
  const [, name = author, email = ""] = /^(.*?) *<(.*)>$/.exec(author) ?? [];
  const subject = run.errand ? `Follow up: ${titleOf(run, repo)}` : titleOf(run, repo);
  const message =
    onto?.message ??
    [subject, run.task.source && `Refs ${run.task.source.reference}`].filter(Boolean).join("\n\n");
  const head = await mirror.commit({
    treeOf: tree,
    parents,
    message: defuse(message),
    author: { name, email },
    signOff,
    at: run.updatedAt,
  });
  const [changes] = await Promise.all([
    mirror.changes(base.commit, head),
    mirror.keep(placesOf(site.stateDir, run).ref, head),
  ]);
  return { head, parents, base, files: changes.map(({ path }) => path) };
}
